# Source: MaxText, configs/models/mistral-7b.yml
layers: 32
hidden: 4096
heads: 32
kv_heads: 8
head_dim: 128
mlp_hidden: 14336
vocab: 32000
