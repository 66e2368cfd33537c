# Llama 3.1 70B as a pipeline over four slices, so that activations cross DCN and weights do not.
slice:
  accelerator_type: v5p-128
  node_count: 4
mesh:
  axes: [stage, fsdp]
  ici: [1, 64]
  dcn: [4, 1]
workload:
  train:
    model: llama3.1-70b
    sequence_length: 8192
    global_batch: 512
    microbatches: 8
    pipeline_repeats: 4
