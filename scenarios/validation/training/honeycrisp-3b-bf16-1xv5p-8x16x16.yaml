slice: {generation: v5p, topology: 8x16x16}
mesh: {axes: [data], ici: [2048], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 26, hidden: 3072, heads: 24, kv_heads: 8, head_dim: 128, mlp_hidden: 8064,
                 vocab: 49152, tied_embeddings: true}
    sequence_length: 4096
    global_batch: 2048
    remat: custom
    keep: [decoder_layer_input, query_proj, key_proj, value_proj, context, out_proj]
    tuned: false
measured:
  time: 470ms
  series: honeycrisp-3b
  source: >-
    apple/axlearn@34aed43c:axlearn/experiments/text/gpt/honeycrisp.py. AXLearn. Tied embeddings
    assumed. Default remat (q, k, v, context, o kept); flash or plain attention not stated. Default
    topology assumed.
