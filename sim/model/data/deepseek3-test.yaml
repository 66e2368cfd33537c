# Source: MaxText, configs/models/deepseek3-test.yml
layers: 61
hidden: 512
heads: 128
mlp_hidden: 18432
vocab: 129280
experts: 256
experts_per_token: 8
expert_mlp_hidden: 512
shared_experts: 1
dense_layers: 3
q_lora_rank: 1536
kv_lora_rank: 512
