# Every data, FSDP and tensor split for Llama 3.1 70B on 256 v5p chips, as one slice or as four.
slice:
  accelerator_type: v5p-512
mesh:
  axes: [data, fsdp, tensor]
  ici: [1, -1, 1]
  dcn: [-1, 1, 1]
workload:
  train:
    model: llama3.1-70b
    sequence_length: 8192
    per_device_batch: 1
sweep:
  vary:
    slice:
      - {accelerator_type: v5p-512}
      - {accelerator_type: v5p-128, node_count: 4}
    mesh.ici: all
