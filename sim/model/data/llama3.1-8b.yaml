# Source: MaxText, configs/models/llama3.1-8b.yml
aliases: [llama3-8b, llama3.1-8b-Instruct]
layers: 32
hidden: 4096
heads: 32
kv_heads: 8
head_dim: 128
mlp_hidden: 14336
vocab: 128256
