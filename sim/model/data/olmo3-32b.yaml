# Source: MaxText, configs/models/olmo3-32b.yml, and models/olmo3.py
layers: 64
hidden: 5120
heads: 40
kv_heads: 8
head_dim: 128
mlp_hidden: 27648
vocab: 100278
attention_pattern: [window, window, window, global]
attention_span: 4096
model_flops_ignore_span: true
qk_norm: true
