# A training step with data, FSDP and tensor traffic.
slice: {accelerator_type: v5p-128, node_count: 2}
mesh: {axes: [data, fsdp, tensor], ici: [1, 16, 4], dcn: [2, 1, 1]}
workload:
  train: {model: llama3.1-8b, sequence_length: 8192, per_device_batch: 1}
