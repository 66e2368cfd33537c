# Source: MaxText, configs/models/gpt-oss-120b.yml, and models/gpt_oss.py
layers: 36
hidden: 2880
heads: 64
kv_heads: 8
head_dim: 64
mlp_hidden: 2880
vocab: 201088
attention_pattern: [window, global]
attention_span: 128
experts: 128
experts_per_token: 4
