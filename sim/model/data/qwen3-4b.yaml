# Source: MaxText, configs/models/qwen3-4b.yml
aliases: [qwen3-4b-base, qwen3-4b-thinking-2507]
layers: 36
hidden: 2560
heads: 32
kv_heads: 8
head_dim: 128
mlp_hidden: 9728
vocab: 151936
tied_embeddings: true
qk_norm: true
