slice: {accelerator_type: v6e-8}
mesh: {axes: [data, tensor], ici: [2, 4]}
workload:
  serve:
    model: qwen3-30b-a3b
    engine: sglang
    kv_precision: fp8
    expert_parallel: true
    max_num_seqs: 64
    requests: {count: 10, rate: 2, concurrency: 4, input_tokens: [1, 900], output_tokens: 20}
