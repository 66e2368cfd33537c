# Source: MaxText, configs/models/qwen3-next-80b-a3b.yml
layers: 48
hidden: 2048
heads: 16
kv_heads: 2
head_dim: 256
mlp_hidden: 512
vocab: 151936
attention_pattern: [linear, linear, linear, global]
gated_attention: true
qk_norm: true
experts: 512
experts_per_token: 10
shared_experts: 1
