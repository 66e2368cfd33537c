# Layouts a second: a Llama 3.1 70B step on 256 chips.
slice:
  accelerator_type: v5p-512
mesh:
  axes: [data, fsdp, tensor]
  ici: [1, -1, 1]
workload:
  train: {model: llama3.1-70b, sequence_length: 8192, per_device_batch: 1}
sweep:
  vary:
    slice.accelerator_type: [v5p-512, v6e-256]
    workload.train.remat: [full, save_qkv_proj, minimal]
    workload.train.per_device_batch: [1, 2]
    slice.topology: all
    mesh.ici: all
