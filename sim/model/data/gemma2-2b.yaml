# Source: MaxText, configs/models/gemma2-2b.yml, which counts pairs of layers
layers: 26
hidden: 2304
heads: 8
kv_heads: 4
head_dim: 256
mlp_hidden: 9216
vocab: 256128
tied_embeddings: true
attention_pattern: [window, global]
attention_span: 4096
post_norms: true
