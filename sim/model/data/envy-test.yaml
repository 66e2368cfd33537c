# Source: MaxText, configs/models/envy-test.yml
layers: 4
hidden: 8
heads: 4
kv_heads: 2
head_dim: 128
mlp_hidden: 16
vocab: 32
tied_embeddings: true
qk_norm: true
experts: 8
expert_period: 2
