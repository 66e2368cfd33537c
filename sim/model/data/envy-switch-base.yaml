# Source: MaxText, configs/models/envy-switch-base.yml
layers: 12
hidden: 1536
heads: 12
kv_heads: 12
head_dim: 128
mlp_hidden: 6144
vocab: 32768
tied_embeddings: true
qk_norm: true
experts: 128
expert_period: 2
