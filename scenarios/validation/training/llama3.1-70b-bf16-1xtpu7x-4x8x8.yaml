slice: {generation: tpu7x, topology: 4x8x8}
mesh: {axes: [fsdp, context], ici: [-1, 8], allow_split_physical_axes: true}
workload:
  train:
    model: llama3.1-70b
    sequence_length: 131072
    per_device_batch: 0.125
    remat: custom
    keep: [decoder_layer_input, context, query_proj, key_proj, value_proj, mlpwo]
measured:
  time: 34.02s
  source: "AI-Hypercomputer/tpu-recipes@c8cfe2f:training/ironwood/README.md (a logged step)"
