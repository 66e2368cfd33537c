# Source: MaxText, configs/models/deepseek2-16b.yml
layers: 27
hidden: 2048
heads: 16
mlp_hidden: 10944
vocab: 102400
experts: 64
experts_per_token: 6
expert_mlp_hidden: 1408
shared_experts: 2
dense_layers: 1
kv_lora_rank: 512
