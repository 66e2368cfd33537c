slice: {generation: v4, topology: 4x4x4, node_count: 2}
mesh: {axes: [data, fsdp], ici: [1, 64], dcn: [2, 1], allow_split_physical_axes: true}
workload:
  train:
    dimensions:
      layers: 48
      hidden: 6144
      heads: 24
      kv_heads: 24
      head_dim: 256
      mlp_hidden: 24576
      vocab: 32768
      gated_mlp: false
      tied_embeddings: true
    sequence_length: 1024
    per_device_batch: 16
    remat: full
measured:
  time: 14.211s
  source: "AI-Hypercomputer/maxtext@281e04bf3:README.md (from the published MFU and that commit's FLOP count; default topology assumed)"
