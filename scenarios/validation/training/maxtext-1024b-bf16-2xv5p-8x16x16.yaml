slice: {generation: v5p, topology: 8x16x16, node_count: 2}
mesh: {axes: [data, fsdp, tensor], ici: [1, 128, 16], dcn: [2, 1, 1], allow_split_physical_axes: true}
workload:
  train:
    dimensions:
      layers: 128
      hidden: 20480
      heads: 128
      kv_heads: 128
      head_dim: 256
      mlp_hidden: 131072
      vocab: 32768
      gated_mlp: false
      tied_embeddings: true
    sequence_length: 2048
    per_device_batch: 2
    remat: full
measured:
  time: 91.545s
  source: "AI-Hypercomputer/maxtext@76bd53b0f:MaxText/configs/v5p/README.md (from the published MFU and that commit's FLOP count; default topology assumed)"
