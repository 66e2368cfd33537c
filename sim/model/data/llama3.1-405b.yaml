# Source: MaxText, configs/models/llama3.1-405b.yml
aliases: [llama3-405b]
layers: 126
hidden: 16384
heads: 128
kv_heads: 8
head_dim: 128
mlp_hidden: 53248
vocab: 128256
