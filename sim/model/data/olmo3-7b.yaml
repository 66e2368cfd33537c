# Source: MaxText, configs/models/olmo3-7b.yml, and models/olmo3.py
aliases: [olmo3-7b-pt]
layers: 32
hidden: 4096
heads: 32
kv_heads: 32
head_dim: 128
mlp_hidden: 11008
vocab: 100278
attention_pattern: [window, window, window, global]
attention_span: 4096
model_flops_ignore_span: true
qk_norm: true
