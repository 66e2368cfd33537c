# Source: MaxText, configs/models/gemma4-31b.yml, and models/gemma4.py
layers: 60
hidden: 5376
heads: 32
kv_heads: 16
head_dim: 256
mlp_hidden: 21504
vocab: 262144
tied_embeddings: true
attention_pattern: [window, window, window, window, window, global]
attention_span: 1024
post_norms: true
qk_norm: true
global_head_dim: 512
global_kv_heads: 4
global_keys_are_values: true
