# The cheapest tokens for Llama 2 7B, over accelerator types, batch sizes and remat policies.
slice:
  accelerator_type: v5p-128
mesh:
  axes: [fsdp]
workload:
  train:
    model: llama2-7b
    sequence_length: 4096
    per_device_batch: 4
sweep:
  objective: cost
  vary:
    slice.accelerator_type: [v5e-64, v5p-128, v6e-64]
    workload.train.per_device_batch: [2, 4, 8]
    workload.train.remat: [full, save_qkv_proj, minimal]
