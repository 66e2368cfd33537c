# Source: MaxText, configs/models/gemma2-27b.yml, which counts pairs of layers
layers: 46
hidden: 4608
heads: 32
kv_heads: 16
head_dim: 128
mlp_hidden: 36864
vocab: 256128
tied_embeddings: true
attention_pattern: [window, global]
attention_span: 4096
post_norms: true
