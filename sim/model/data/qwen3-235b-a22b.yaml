# Source: MaxText, configs/models/qwen3-235b-a22b.yml
layers: 94
hidden: 4096
heads: 64
kv_heads: 4
head_dim: 128
mlp_hidden: 1536
vocab: 151936
qk_norm: true
experts: 128
experts_per_token: 8
