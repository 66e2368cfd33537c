# Source: MaxText, configs/models/qwen2.5-1.5b.yml
layers: 28
hidden: 1536
heads: 12
kv_heads: 2
head_dim: 128
mlp_hidden: 8960
vocab: 151936
tied_embeddings: true
