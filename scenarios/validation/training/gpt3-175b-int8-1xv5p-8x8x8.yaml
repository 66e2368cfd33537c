slice: {generation: v5p, topology: 8x8x8}
mesh: {axes: [fsdp, tensor], ici: [64, 8], allow_split_physical_axes: true}
workload:
  train:
    model: gpt3-175b
    sequence_length: 2048
    per_device_batch: 4
    remat: full
    precision: int8
measured:
  time: 22.197s
  source: "AI-Hypercomputer/tpu-recipes@c8cfe2f:training/v5p/GPT3-175B-MaxText/README.md (a logged step)"
