# Llama 3.1 8B on one v6e host, answering 20 chat requests a second.
slice: {accelerator_type: v6e-4}
mesh: {axes: [tensor]}
workload:
  serve:
    model: llama3.1-8b
    requests: {count: 3000, rate: 20, input_tokens: [200, 1800], output_tokens: [50, 350]}
