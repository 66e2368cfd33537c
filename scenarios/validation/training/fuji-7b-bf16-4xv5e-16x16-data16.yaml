slice: {generation: v5e, topology: 16x16, node_count: 4}
mesh: {axes: [data, fsdp], ici: [16, 16], dcn: [4, 1], allow_split_physical_axes: true}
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
  time: 2.44s
  source: >-
    apple/axlearn@34aed43c:axlearn/experiments/text/gpt/fuji.py. AXLearn. Mesh from commit 4dae7198.
    Default remat (q, k, v, context, o kept); flash or plain attention not stated. Default topology
    assumed.
