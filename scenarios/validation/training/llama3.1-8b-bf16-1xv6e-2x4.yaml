slice: {generation: v6e, topology: 2x4}
mesh: {axes: [fsdp], ici: [-1], allow_split_physical_axes: true}
workload:
  train:
    model: llama3.1-8b
    sequence_length: 8192
    per_device_batch: 3
    remat: custom
    offload: [decoder_layer_input, out_proj, query_proj, key_proj, value_proj]
measured:
  time: 3.443s
  source: "AI-Hypercomputer/tpu-recipes@c8cfe2f:training/trillium/Llama3.1-8B-MaxText/v6e-8/README.md (a logged step)"
