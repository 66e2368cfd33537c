slice: {generation: v5p, topology: 4x4x8}
mesh: {axes: [fsdp], ici: [128], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 32, hidden: 4096, heads: 32, kv_heads: 8, head_dim: 128, mlp_hidden: 14336,
                 vocab: 32000, experts: 8, experts_per_token: 2, expert_mlp_hidden: 14336,
                 shared_experts: 0, dense_layers: 0}
    sequence_length: 4096
    global_batch: 4608
    remat: full
    state_bytes_per_parameter: 8
measured:
  time: 50.69s
  source: >-
    AI-Hypercomputer/maxtext@e591f30cb:docs/reference/models/tiering.md. MaxText with
    weight_dtype=bfloat16. The table says 256 chips and 8x4x4; 8x4x4 is taken.
