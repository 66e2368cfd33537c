slice: {generation: v5e, topology: 16x16, node_count: 4}
mesh: {axes: [data, fsdp], ici: [1, 256], dcn: [4, 1], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 80, hidden: 8192, heads: 64, kv_heads: 8, head_dim: 128, mlp_hidden: 28672,
                 vocab: 32768}
    sequence_length: 4096
    global_batch: 1024
    remat: minimal_offloaded
    tuned: false
measured:
  time: 14.3736s
  source: >-
    apple/axlearn@34aed43c:axlearn/experiments/text/gpt/fuji.py. AXLearn. Default topology assumed.
