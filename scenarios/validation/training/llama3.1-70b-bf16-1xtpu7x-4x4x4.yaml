slice: {generation: tpu7x, topology: 4x4x4}
mesh: {axes: [fsdp], ici: [-1], allow_split_physical_axes: true}
workload:
  train:
    model: llama3.1-70b
    sequence_length: 8192
    per_device_batch: 2
    remat: custom
    keep: [decoder_layer_input, context, query_proj, key_proj, value_proj, qkv_proj]
measured:
  time: 12.2s
  source: "AI-Hypercomputer/tpu-recipes@c8cfe2f:training/ironwood/README.md (a logged step)"
