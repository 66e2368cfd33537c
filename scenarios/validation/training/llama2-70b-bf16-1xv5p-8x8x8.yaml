slice: {generation: v5p, topology: 8x8x8}
mesh: {axes: [fsdp], ici: [512], allow_split_physical_axes: true}
workload:
  train:
    model: llama2-70b
    sequence_length: 4096
    global_batch: 2048
    remat: save_dot_except_mlpwi
measured:
  time: 23.676s
  source: >-
    AI-Hypercomputer/maxtext@e591f30cb:docs/reference/models/tiering.md. MaxText. The linked config
    is named for v5p-128.
