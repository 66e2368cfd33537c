# Source: MaxText, configs/models/deepseek3-671b.yml
aliases: [deepseek3-671b-2dfsdp, deepseek3-671b-batchsplit]
layers: 61
hidden: 7168
heads: 128
mlp_hidden: 18432
vocab: 129280
experts: 256
experts_per_token: 8
expert_mlp_hidden: 2048
shared_experts: 1
dense_layers: 3
q_lora_rank: 1536
kv_lora_rank: 512
qk_nope_head_dim: 128
qk_rope_head_dim: 64
v_head_dim: 128
