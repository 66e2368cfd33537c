# Source: MaxText, configs/models/gemma4-e4b.yml, and models/gemma4_small.py
layers: 42
hidden: 2560
heads: 8
kv_heads: 2
head_dim: 256
mlp_hidden: 10240
vocab: 262144
tied_embeddings: true
attention_pattern: [window, window, window, window, window, global]
attention_span: 512
post_norms: true
qk_norm: true
global_head_dim: 512
kv_shared_layers: 18
per_layer_embedding: 256
