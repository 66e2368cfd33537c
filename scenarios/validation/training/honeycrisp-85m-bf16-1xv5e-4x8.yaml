slice: {generation: v5e, topology: 4x8}
mesh: {axes: [data], ici: [32], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 12, hidden: 768, heads: 12, kv_heads: 6, head_dim: 64, mlp_hidden: 2304,
                 vocab: 49152, tied_embeddings: true}
    sequence_length: 4096
    global_batch: 256
    remat: custom
    keep: [decoder_layer_input, query_proj, key_proj, value_proj, context, out_proj]
    tuned: false
measured:
  time: 670ms
  source: >-
    apple/axlearn@34aed43c:axlearn/experiments/text/gpt/honeycrisp.py. AXLearn. Tied embeddings
    assumed. Default remat (q, k, v, context, o kept); flash or plain attention not stated. Default
    topology assumed.
