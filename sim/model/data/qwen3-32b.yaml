# Source: MaxText, configs/models/qwen3-32b.yml
layers: 64
hidden: 5120
heads: 64
kv_heads: 8
head_dim: 128
mlp_hidden: 25600
vocab: 151936
qk_norm: true
