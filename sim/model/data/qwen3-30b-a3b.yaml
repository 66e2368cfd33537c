# Source: MaxText, configs/models/qwen3-30b-a3b.yml
aliases: [qwen3-30b-a3b-base]
layers: 48
hidden: 2048
heads: 32
kv_heads: 4
head_dim: 128
mlp_hidden: 768
vocab: 151936
qk_norm: true
experts: 128
experts_per_token: 8
