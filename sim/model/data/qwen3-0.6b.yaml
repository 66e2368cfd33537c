# Source: MaxText, configs/models/qwen3-0.6b.yml
layers: 28
hidden: 1024
heads: 16
kv_heads: 8
head_dim: 128
mlp_hidden: 3072
vocab: 151936
tied_embeddings: true
qk_norm: true
