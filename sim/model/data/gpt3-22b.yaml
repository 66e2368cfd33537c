# Source: MaxText, configs/models/gpt3-22b.yml
layers: 48
hidden: 6144
heads: 24
kv_heads: 24
head_dim: 256
mlp_hidden: 24576
vocab: 32768
gated_mlp: false
tied_embeddings: true
