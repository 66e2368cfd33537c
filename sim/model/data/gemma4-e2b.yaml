# Source: MaxText, configs/models/gemma4-e2b.yml, and models/gemma4_small.py
layers: 35
hidden: 1536
heads: 8
kv_heads: 1
head_dim: 256
mlp_hidden: 6144
vocab: 262144
tied_embeddings: true
attention_pattern: [window, window, window, window, global]
attention_span: 512
post_norms: true
qk_norm: true
global_head_dim: 512
kv_shared_layers: 20
kv_shared_mlp_hidden: 12288
per_layer_embedding: 256
