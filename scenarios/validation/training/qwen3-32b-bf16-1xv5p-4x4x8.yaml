slice: {generation: v5p, topology: 4x4x8}
mesh: {axes: [fsdp], ici: [128], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 64, hidden: 5120, heads: 64, kv_heads: 8, head_dim: 128, mlp_hidden: 25600,
                 vocab: 151936}
    sequence_length: 32768
    global_batch: 128
    remat: custom
    offload: [decoder_layer_input]
    tuned: false
measured:
  time: 65s
  source: >-
    marin-community/marin, https://github.com/marin-community/marin/issues/4307. Levanter/Grug. Full
    SFT; tensor parallelism 1 is the default of the launcher; loss in blocks.
