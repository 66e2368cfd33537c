# Llama 3.1 405B on three of the largest v5p slices: 18,432 chips.
slice:
  accelerator_type: v5p-12288
  node_count: 3
mesh:
  axes: [data, fsdp, tensor]
  ici: [24, 16, 16]
  dcn: [3, 1, 1]
workload:
  train:
    model: llama3.1-405b
    sequence_length: 8192
    per_device_batch: 0.25
    remat: save_qkv_proj
