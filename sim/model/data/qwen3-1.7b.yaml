# Source: MaxText, configs/models/qwen3-1.7b.yml
aliases: [qwen3-1.7b-base]
layers: 28
hidden: 2048
heads: 16
kv_heads: 8
head_dim: 128
mlp_hidden: 6144
vocab: 151936
tied_embeddings: true
qk_norm: true
