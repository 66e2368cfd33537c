# Source: MaxText, configs/models/gemma3-4b.yml, and models/gemma3.py
layers: 34
hidden: 2560
heads: 8
kv_heads: 4
head_dim: 256
mlp_hidden: 10240
vocab: 262144
tied_embeddings: true
attention_pattern: [window, window, window, window, window, global]
attention_span: 1024
post_norms: true
qk_norm: true
