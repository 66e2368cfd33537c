# Source: MaxText, configs/models/llama2-7b.yml
layers: 32
hidden: 4096
heads: 32
kv_heads: 32
head_dim: 128
mlp_hidden: 11008
vocab: 32000
