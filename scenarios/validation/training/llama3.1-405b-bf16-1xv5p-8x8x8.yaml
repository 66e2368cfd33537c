slice: {generation: v5p, topology: 8x8x8}
mesh: {axes: [fsdp], ici: [-1], allow_split_physical_axes: true}
workload:
  train:
    model: llama3.1-405b
    sequence_length: 8192
    per_device_batch: 2
    remat: custom
    offload: [context, mlpwo]
measured:
  time: 131.474s
  source: "AI-Hypercomputer/tpu-recipes@c8cfe2f:training/v5p/Llama3.1-405B-MaxText/README.md (a logged step)"
