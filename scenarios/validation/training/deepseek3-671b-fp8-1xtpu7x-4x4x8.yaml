slice: {generation: tpu7x, topology: 4x4x8}
mesh: {axes: [fsdp], ici: [-1], allow_split_physical_axes: true}
workload:
  train:
    model: deepseek3-671b
    sequence_length: 4096
    per_device_batch: 8
    remat: custom
    precision: fp8
    offload: [decoder_layer_input]
measured:
  time: 22.47s
  source: >-
    AI-Hypercomputer/tpu-recipes@c8cfe2f:training/ironwood/README.md.
