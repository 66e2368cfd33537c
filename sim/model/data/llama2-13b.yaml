# Source: MaxText, configs/models/llama2-13b.yml
layers: 40
hidden: 5120
heads: 40
kv_heads: 40
head_dim: 128
mlp_hidden: 13824
vocab: 32000
