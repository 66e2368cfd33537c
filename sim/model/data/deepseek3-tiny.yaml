# Source: MaxText, configs/models/deepseek3-tiny.yml
layers: 61
hidden: 64
heads: 4
mlp_hidden: 64
vocab: 129280
experts: 16
experts_per_token: 8
expert_mlp_hidden: 64
shared_experts: 1
dense_layers: 3
q_lora_rank: 32
kv_lora_rank: 16
