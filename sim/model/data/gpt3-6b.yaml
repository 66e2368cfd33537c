# Source: MaxText, configs/models/gpt3-6b.yml
layers: 48
hidden: 3072
heads: 12
kv_heads: 12
head_dim: 256
mlp_hidden: 12288
vocab: 32768
gated_mlp: false
tied_embeddings: true
