# Source: MaxText, configs/models/qwen3-8b.yml
aliases: [qwen3-8b-base]
layers: 36
hidden: 4096
heads: 32
kv_heads: 8
head_dim: 128
mlp_hidden: 12288
vocab: 151936
qk_norm: true
