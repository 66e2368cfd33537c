slice: {generation: v5p, topology: 2x4x4}
mesh: {axes: [fsdp, expert], ici: [4, 8], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 48, hidden: 2048, heads: 32, kv_heads: 4, head_dim: 128, mlp_hidden: 768,
                 vocab: 128256, experts: 128, experts_per_token: 8, expert_mlp_hidden: 768,
                 shared_experts: 3, dense_layers: 0}
    sequence_length: 4096
    global_batch: 256
    remat: full
    expert_dispatch: gather
    tuned: false
measured:
  time: 24.579s
  source: >-
    marin-community/marin, branch codex/grug-moe-v5p64-perf, logbook of
    https://github.com/marin-community/marin/issues/3357. Levanter/Grug. Shared expert of width 2048
    written as 3 of 768; full remat assumed; its data axis shards weights; ring (gather) dispatch
    with capacity factor, before that was optimised.
