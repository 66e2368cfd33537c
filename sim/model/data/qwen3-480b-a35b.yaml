# Source: MaxText, configs/models/qwen3-480b-a35b.yml
layers: 62
hidden: 6144
heads: 96
kv_heads: 8
head_dim: 128
mlp_hidden: 2560
vocab: 151936
qk_norm: true
experts: 160
experts_per_token: 8
