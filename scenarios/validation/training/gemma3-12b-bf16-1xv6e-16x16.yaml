slice: {generation: v6e, topology: 16x16}
mesh: {axes: [fsdp], ici: [-1], allow_split_physical_axes: true}
workload:
  train:
    model: gemma3-12b
    sequence_length: 32768
    per_device_batch: 1
    remat: custom
    keep: [decoder_layer_input]
measured:
  time: 7.318s
  source: >-
    AI-Hypercomputer/tpu-recipes@c8cfe2f:training/trillium/Gemma3-12B-MaxText/v6e-256/README.md.
