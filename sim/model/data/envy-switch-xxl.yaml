# Source: MaxText, configs/models/envy-switch-xxl.yml
layers: 24
hidden: 8192
heads: 64
kv_heads: 8
head_dim: 128
mlp_hidden: 20480
vocab: 32768
tied_embeddings: true
qk_norm: true
experts: 64
expert_period: 2
