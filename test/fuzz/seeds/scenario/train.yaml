slice: {accelerator_type: tpu7x-16}
mesh: {axes: [stage, fsdp, expert], ici: [2, 4, 2], allow_split_physical_axes: true}
workload:
  train:
    model: mixtral-8x7b
    dimensions: {layers: 4, experts: 4}
    sequence_length: 1024
    per_device_batch: 1
    microbatches: 2
    remat: minimal
