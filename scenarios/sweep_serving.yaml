# The cheapest slice for Llama 3.1 70B at 20 requests a second, with p99 TTFT under a second.
slice: {accelerator_type: v6e-8}
mesh: {axes: [data, tensor], ici: [-1, 8], allow_split_physical_axes: true}
workload:
  serve:
    model: llama3.1-70b
    requests: {count: 3000, rate: 20, input_tokens: [200, 1800], output_tokens: [50, 350]}
sweep:
  objective: cost
  limits:
    ttft: {p99: 1s}
  vary:
    slice.accelerator_type: [v5e-16, v5e-32, v5e-64, v6e-8, v6e-16, v6e-32, tpu7x-8, tpu7x-16]
    mesh.ici: [[-1, 4], [-1, 8], [-1, 16]]
    workload.serve.max_num_batched_tokens: [512, 2048]
