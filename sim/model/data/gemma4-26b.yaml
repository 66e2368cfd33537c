# Source: MaxText, configs/models/gemma4-26b.yml, and models/gemma4.py
layers: 30
hidden: 2816
heads: 16
kv_heads: 8
head_dim: 256
mlp_hidden: 2112
vocab: 262144
tied_embeddings: true
attention_pattern: [window, window, window, window, window, global]
attention_span: 1024
post_norms: true
qk_norm: true
global_head_dim: 512
global_kv_heads: 2
global_keys_are_values: true
experts: 128
experts_per_token: 8
expert_mlp_hidden: 704
shared_experts: 1
shared_expert_mlp_hidden: 2112
