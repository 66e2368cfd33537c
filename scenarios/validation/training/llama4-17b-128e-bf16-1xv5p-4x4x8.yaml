slice: {generation: v5p, topology: 4x4x8}
mesh: {axes: [fsdp, tensor], ici: [32, 4], allow_split_physical_axes: true}
workload:
  train:
    model: llama4-17b-128e
    sequence_length: 8192
    global_batch: 512
    remat: custom
    offload: [decoder_layer_input, query_proj, key_proj, value_proj, out_proj]
measured:
  time: 24.792s
  source: >-
    AI-Hypercomputer/tpu-recipes@c8cfe2f:training/v5p/Llama4-Maverick-17B-128E-Maxtext/README.md.
    MaxText.
