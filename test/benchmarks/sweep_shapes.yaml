# Every shape and every data, FSDP and tensor split for Llama 3.1 70B on 4 x v5p-1024.
slice:
  accelerator_type: v5p-1024
  node_count: 4
mesh:
  axes: [data, fsdp, tensor]
  ici: [1, -1, 1]
  dcn: [4, 1, 1]
workload:
  train: {model: llama3.1-70b, sequence_length: 8192, per_device_batch: 1}
sweep:
  vary:
    slice.topology: all
    mesh.ici: all
    mesh.dcn: all
