# Source: MaxText, configs/models/mixtral-8x22b.yml
layers: 56
hidden: 6144
heads: 48
kv_heads: 8
head_dim: 128
mlp_hidden: 16384
vocab: 32768
experts: 8
experts_per_token: 2
