# Source: MaxText, configs/models/gemma3-12b.yml, and models/gemma3.py
layers: 48
hidden: 3840
heads: 16
kv_heads: 8
head_dim: 256
mlp_hidden: 15360
vocab: 262144
tied_embeddings: true
attention_pattern: [window, window, window, window, window, global]
attention_span: 1024
post_norms: true
qk_norm: true
