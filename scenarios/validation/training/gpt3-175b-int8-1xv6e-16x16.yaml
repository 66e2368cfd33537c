slice: {generation: v6e, topology: 16x16}
mesh: {axes: [fsdp], ici: [-1], allow_split_physical_axes: true}
workload:
  train:
    model: gpt3-175b
    sequence_length: 2048
    per_device_batch: 3
    remat: full
    precision: int8
measured:
  time: 14.245s
  source: "AI-Hypercomputer/tpu-recipes@c8cfe2f:training/trillium/GPT3-175B-MaxText/fp8/README.md (a logged step)"
