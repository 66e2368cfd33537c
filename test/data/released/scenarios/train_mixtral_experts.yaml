# Mixtral 8x7B with two of its eight experts on each device. Tokens reach them by all-to-all.
slice:
  accelerator_type: v5p-128
mesh:
  axes: [fsdp, expert]
  ici: [16, 4]
workload:
  train:
    model: mixtral-8x7b
    sequence_length: 4096
    per_device_batch: 4
    remat: save_dot_except_mlpwi
