# Source: MaxText, configs/models/gemma3-27b.yml, and models/gemma3.py
layers: 62
hidden: 5376
heads: 32
kv_heads: 16
head_dim: 128
mlp_hidden: 21504
vocab: 262144
tied_embeddings: true
attention_pattern: [window, window, window, window, window, global]
attention_span: 1024
post_norms: true
qk_norm: true
