# Source: MaxText, configs/models/qwen3-14b.yml
aliases: [qwen3-14b-base]
layers: 40
hidden: 5120
heads: 40
kv_heads: 8
head_dim: 128
mlp_hidden: 17408
vocab: 151936
qk_norm: true
