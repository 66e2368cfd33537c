slice: {generation: v5e, topology: 16x16, node_count: 2}
mesh: {axes: [data, fsdp, tensor], ici: [1, 16, 16], dcn: [2, 1, 1], allow_split_physical_axes: true}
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
    per_device_batch: 1
    remat: full
measured:
  time: 14.916s
  source: "AI-Hypercomputer/maxtext@e47fa1b5d:README.md (from the published MFU and that commit's FLOP count; default topology assumed)"
