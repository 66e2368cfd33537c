slice: {generation: tpu7x, topology: 4x4x4}
mesh: {axes: [fsdp, fsdp_transpose], ici: [16, 8], allow_split_physical_axes: true}
workload:
  train:
    model: gemma4-31b
    sequence_length: 8192
    per_device_batch: 4
    remat: custom
    keep: [out_proj, mlpwo]
measured:
  time: 12.2s
  source: >-
    AI-Hypercomputer/tpu-recipes@c8cfe2f:training/ironwood/README.md.
