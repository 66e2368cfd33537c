# Source: MaxText, configs/models/gpt3-175b.yml
layers: 96
hidden: 12288
heads: 96
kv_heads: 96
head_dim: 128
mlp_hidden: 49152
vocab: 50304
gated_mlp: false
tied_embeddings: true
