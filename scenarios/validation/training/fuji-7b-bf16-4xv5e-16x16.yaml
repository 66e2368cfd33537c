slice: {generation: v5e, topology: 16x16, node_count: 4}
mesh: {axes: [data, fsdp], ici: [1, 256], dcn: [4, 1], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 32, hidden: 4096, heads: 32, kv_heads: 32, head_dim: 128,
                 mlp_hidden: 11008, vocab: 32768, tied_embeddings: true}
    sequence_length: 4096
    global_batch: 1024
    remat: minimal
    tuned: false
measured:
  time: 2.21s
  source: >-
    apple/axlearn@34aed43c:axlearn/experiments/text/gpt/fuji.py. AXLearn. Default topology assumed.
