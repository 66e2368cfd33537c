slice: {generation: v5p, topology: 4x8x8}
mesh: {axes: [fsdp, tensor], ici: [32, 8], allow_split_physical_axes: true}
workload:
  train:
    dimensions:
      layers: 64
      hidden: 10240
      heads: 64
      kv_heads: 64
      head_dim: 256
      mlp_hidden: 65536
      vocab: 32768
      gated_mlp: false
      tied_embeddings: true
    sequence_length: 2048
    per_device_batch: 2
    remat: minimal
measured:
  time: 10.216s
  source: "AI-Hypercomputer/maxtext@76bd53b0f:MaxText/configs/v5p/README.md (from the published MFU and that commit's FLOP count; default topology assumed)"
