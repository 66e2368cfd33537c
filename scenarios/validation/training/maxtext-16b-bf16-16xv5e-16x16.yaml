slice: {generation: v5e, topology: 16x16, node_count: 16}
mesh: {axes: [data, fsdp], ici: [1, 256], dcn: [16, 1], allow_split_physical_axes: true}
workload:
  train:
    dimensions:
      layers: 32
      hidden: 5120
      heads: 32
      kv_heads: 32
      head_dim: 256
      mlp_hidden: 32768
      vocab: 32768
      gated_mlp: false
      tied_embeddings: true
    sequence_length: 2048
    per_device_batch: 6
    remat: full
measured:
  time: 11.479s
  source: "AI-Hypercomputer/maxtext@e47fa1b5d:README.md (from the published MFU and that commit's FLOP count; default topology assumed)"
