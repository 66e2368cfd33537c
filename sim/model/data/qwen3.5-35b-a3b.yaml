# Source: MaxText, configs/models/qwen3.5-35b-a3b.yml
layers: 40
hidden: 2048
heads: 16
kv_heads: 2
head_dim: 256
mlp_hidden: 512
vocab: 248320
attention_pattern: [linear, linear, linear, global]
gated_attention: true
qk_norm: true
experts: 256
experts_per_token: 8
shared_experts: 1
