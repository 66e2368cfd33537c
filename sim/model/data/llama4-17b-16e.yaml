# Source: MaxText, configs/models/llama4-17b-16e.yml
layers: 48
hidden: 5120
heads: 40
kv_heads: 8
head_dim: 128
mlp_hidden: 8192
vocab: 202048
attention_pattern: [chunk, chunk, chunk, global]
attention_span: 8192
experts: 16
experts_per_token: 1
expert_mlp_hidden: 8192
shared_experts: 1
