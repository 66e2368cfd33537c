# Rows that run, rows that do not fit, and rows that are refused.
slice: {accelerator_type: v5p-16}
mesh: {axes: [fsdp, tensor], ici: [8, 1]}
workload:
  train: {model: llama2-7b, sequence_length: 2048, per_device_batch: 1}
job: {steps: 1000}
sweep:
  vary:
    mesh.ici: [[8, 1], [4, 2], [3, 3]]
    workload.train.per_device_batch: [1, 512]
