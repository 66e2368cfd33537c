# Source: MaxText, configs/models/qwen2.5-14b.yml
layers: 48
hidden: 5120
heads: 40
kv_heads: 8
head_dim: 128
mlp_hidden: 13824
vocab: 152064
