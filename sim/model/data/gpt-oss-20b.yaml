# Source: MaxText, configs/models/gpt-oss-20b.yml, and models/gpt_oss.py
layers: 24
hidden: 2880
heads: 64
kv_heads: 8
head_dim: 64
mlp_hidden: 2880
vocab: 201088
attention_pattern: [window, global]
attention_span: 128
experts: 32
experts_per_token: 4
