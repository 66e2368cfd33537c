slice: {generation: tpu7x, topology: 4x4x4}
mesh: {axes: [data, fsdp], ici: [2, 64], allow_split_physical_axes: true}
workload:
  train:
    model: gpt-oss-120b
    sequence_length: 8192
    per_device_batch: 10
    remat: custom
    offload: [decoder_layer_input, mlpwo]
measured:
  time: 17.1s
  source: >-
    AI-Hypercomputer/tpu-recipes@c8cfe2f:training/ironwood/README.md.
