# What do a throttled chip and a flapping link cost a training step?
slice:
  accelerator_type: v5p-128
mesh:
  axes: [fsdp]
workload:
  train:
    model: llama2-7b
    sequence_length: 2048
    per_device_batch: 4
faults:
  - {kind: slow_chip, chip: [1, 2, 3], factor: 0.8}
  - {kind: link_down, from: [0, 0, 0], to: [1, 0, 0], at: 100ms, until: 300ms}
  - {kind: link_down, from: [0, 0, 0], to: [1, 0, 0], at: 700ms, until: 900ms}
