# Source: MaxText, configs/models/qwen3.5-397b-a17b.yml
layers: 60
hidden: 4096
heads: 32
kv_heads: 2
head_dim: 256
mlp_hidden: 1024
vocab: 248320
attention_pattern: [linear, linear, linear, global]
gated_attention: true
qk_norm: true
linear: {value_heads: 64}
experts: 512
experts_per_token: 10
shared_experts: 1
