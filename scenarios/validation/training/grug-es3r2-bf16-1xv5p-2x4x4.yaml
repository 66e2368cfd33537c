slice: {generation: v5p, topology: 2x4x4}
mesh: {axes: [fsdp, expert], ici: [8, 4], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 27, hidden: 4096, heads: 32, kv_heads: 4, head_dim: 128, mlp_hidden: 1024,
                 vocab: 128256, experts: 64, experts_per_token: 4, expert_mlp_hidden: 1024,
                 shared_experts: 1, dense_layers: 0}
    sequence_length: 4096
    global_batch: 320
    remat: custom
    keep: [decoder_layer_input]
    offload: [mlpwo]
    expert_dispatch: gather
    ragged_buffer_factor: 1.25
    tuned: false
measured:
  time: 9.427s
  series: grug
  source: >-
    marin-community/marin, branch codex/grug-moe-v5p64-perf, logbook of
    https://github.com/marin-community/marin/issues/3357. Levanter/Grug. Capacity factor 1.25, ring
    dispatch; remat "offload_mlp" written as offloading mlpwo; peak tokens/s; heads from
    https://github.com/marin-community/marin/issues/3930.
