# Source: MaxText, configs/models/gemma-7b.yml
layers: 28
hidden: 3072
heads: 16
kv_heads: 16
head_dim: 256
mlp_hidden: 24576
vocab: 256128
tied_embeddings: true
