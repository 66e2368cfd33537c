# Source: MaxText, configs/models/gemma2-9b.yml, which counts pairs of layers
layers: 42
hidden: 3584
heads: 16
kv_heads: 8
head_dim: 256
mlp_hidden: 14336
vocab: 256128
tied_embeddings: true
attention_pattern: [window, global]
attention_span: 4096
post_norms: true
