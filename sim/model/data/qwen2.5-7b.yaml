# Source: MaxText, configs/models/qwen2.5-7b.yml
layers: 28
hidden: 3584
heads: 28
kv_heads: 4
head_dim: 128
mlp_hidden: 18944
vocab: 152064
