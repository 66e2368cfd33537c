slice: {generation: tpu7x, topology: 4x8x8}
mesh: {axes: [fsdp], ici: [-1], allow_split_physical_axes: true}
workload:
  train:
    model: llama3.1-405b
    sequence_length: 8192
    per_device_batch: 3
    remat: custom
    keep: [key_proj, value_proj]
    offload: [decoder_layer_input, mlpwo]
measured:
  time: 98.34s
  source: "AI-Hypercomputer/tpu-recipes@c8cfe2f:training/ironwood/README.md (a logged step)"
