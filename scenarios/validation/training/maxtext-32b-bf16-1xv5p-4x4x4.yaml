slice: {generation: v5p, topology: 4x4x4}
mesh: {axes: [fsdp, tensor], ici: [16, 4], allow_split_physical_axes: true}
workload:
  train:
    dimensions:
      layers: 32
      hidden: 10240
      heads: 32
      kv_heads: 32
      head_dim: 256
      mlp_hidden: 32768
      vocab: 32768
      gated_mlp: false
      tied_embeddings: true
    sequence_length: 2048
    per_device_batch: 8
    remat: minimal
measured:
  time: 9.914s
  source: "AI-Hypercomputer/maxtext@76bd53b0f:MaxText/configs/v5p/README.md (from the published MFU and that commit's FLOP count; default topology assumed)"
