slice: {generation: v6e, topology: 16x16, node_count: 2}
mesh: {axes: [fsdp], ici: [256], dcn: [2], allow_split_physical_axes: true}
workload:
  train:
    model: llama3.1-405b
    sequence_length: 8192
    per_device_batch: 1
    remat: custom
    offload: [decoder_layer_input]
measured:
  time: 54.803s
  source: "AI-Hypercomputer/tpu-recipes@c8cfe2f:training/trillium/Llama3.1-405B-MaxText/README.md (a logged step)"
