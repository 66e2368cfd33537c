slice: {generation: v6e, topology: 16x16}
mesh: {axes: [fsdp], ici: [-1], allow_split_physical_axes: true}
workload:
  train:
    model: mixtral-8x7b
    sequence_length: 4096
    per_device_batch: 12
    remat: custom
    offload: [decoder_layer_input, out_proj, query_proj, key_proj, value_proj]
measured:
  time: 13.484s
  source: "AI-Hypercomputer/tpu-recipes@c8cfe2f:training/trillium/Mixtral-8x7B-MaxText/README.md (a logged step)"
