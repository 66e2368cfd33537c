# Source: MaxText, configs/models/envy-switch-large.yml
layers: 24
hidden: 2048
heads: 16
kv_heads: 16
head_dim: 128
mlp_hidden: 8192
vocab: 32768
tied_embeddings: true
qk_norm: true
experts: 128
expert_period: 2
