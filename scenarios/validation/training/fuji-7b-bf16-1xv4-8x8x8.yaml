slice: {generation: v4, topology: 8x8x8}
mesh: {axes: [data, fsdp], ici: [32, 16], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 32, hidden: 4096, heads: 32, kv_heads: 32, head_dim: 128,
                 mlp_hidden: 11008, vocab: 32768, tied_embeddings: true}
    sequence_length: 2048
    global_batch: 2048
    remat: custom
    keep: [decoder_layer_input, query_proj, key_proj, value_proj, context, out_proj]
    tuned: false
measured:
  time: 3.03s
  source: >-
    apple/axlearn@34aed43c:axlearn/experiments/text/gpt/fuji.py. AXLearn. Default remat (q, k, v,
    context, o kept); flash or plain attention not stated. Default topology assumed.
