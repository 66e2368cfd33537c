# Source: MaxText, configs/models/kimi-k2-1t.yml
layers: 61
hidden: 7168
heads: 64
mlp_hidden: 18432
vocab: 163840
experts: 384
experts_per_token: 8
expert_mlp_hidden: 2048
shared_experts: 1
dense_layers: 1
q_lora_rank: 1536
kv_lora_rank: 512
