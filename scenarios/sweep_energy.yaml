# Which slice of v4 trains Llama 2 7B on the fewest joules?
slice:
  accelerator_type: v4-128
mesh:
  axes: [fsdp]
  ici: [-1]
workload:
  train:
    model: llama2-7b
    sequence_length: 4096
    global_batch: 512
sweep:
  objective: energy
  vary:
    slice.accelerator_type: [v4-128, v4-256, v4-512, v4-1024]
