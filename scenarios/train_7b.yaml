# Llama 2 7B on one v5p-128, with its weights sharded over all 64 chips.
# With --set slice.node_count=4 the data axis takes the slices.
slice:
  accelerator_type: v5p-128
mesh:
  axes: [data, fsdp]
  ici: [1, 64]
  dcn: [-1, 1]
workload:
  train:
    model: llama2-7b
    sequence_length: 2048
    per_device_batch: 4
