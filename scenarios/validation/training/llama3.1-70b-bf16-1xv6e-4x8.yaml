slice: {generation: v6e, topology: 4x8}
mesh: {axes: [fsdp], ici: [-1], allow_split_physical_axes: true}
workload:
  train:
    model: llama3.1-70b
    sequence_length: 8192
    per_device_batch: 2
    remat: custom
    offload: [decoder_layer_input, query_proj, key_proj, value_proj]
    state_bytes_per_parameter: 8
measured:
  time: 17.79s
  source: "AI-Hypercomputer/tpu-recipes@c8cfe2f:training/trillium/Llama3.1-70B-MaxText/v6e-32/README.md (a logged step)"
