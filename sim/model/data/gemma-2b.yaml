# Source: MaxText, configs/models/gemma-2b.yml
layers: 18
hidden: 2048
heads: 8
kv_heads: 1
head_dim: 256
mlp_hidden: 16384
vocab: 256128
tied_embeddings: true
