# Source: MaxText, configs/models/llama3.1-70b.yml
aliases: [llama3-70b, llama3.1-70b-Instruct, llama3.3-70b]
layers: 80
hidden: 8192
heads: 64
kv_heads: 8
head_dim: 128
mlp_hidden: 28672
vocab: 128256
