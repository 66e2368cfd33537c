# Source: MaxText, configs/models/gpt3-52k.yml
layers: 1
hidden: 16
heads: 2
kv_heads: 2
head_dim: 8
mlp_hidden: 64
vocab: 1024
gated_mlp: false
tied_embeddings: true
