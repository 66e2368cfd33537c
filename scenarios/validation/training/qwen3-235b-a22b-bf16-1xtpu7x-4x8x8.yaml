slice: {generation: tpu7x, topology: 4x8x8}
mesh: {axes: [fsdp], ici: [-1], allow_split_physical_axes: true}
workload:
  train:
    model: qwen3-235b-a22b
    sequence_length: 4096
    per_device_batch: 16
    remat: custom
    offload: [decoder_layer_input]
measured:
  time: 30.87s
  source: >-
    AI-Hypercomputer/tpu-recipes@c8cfe2f:training/ironwood/README.md.
