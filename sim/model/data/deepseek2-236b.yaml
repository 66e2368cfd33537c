# Source: MaxText, configs/models/deepseek2-236b.yml
layers: 60
hidden: 5120
heads: 128
mlp_hidden: 12288
vocab: 102400
experts: 160
experts_per_token: 6
expert_mlp_hidden: 1536
shared_experts: 2
dense_layers: 1
q_lora_rank: 1536
kv_lora_rank: 512
