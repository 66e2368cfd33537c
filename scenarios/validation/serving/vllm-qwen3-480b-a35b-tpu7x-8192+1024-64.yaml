slice: {generation: tpu7x, topology: 2x2x1}
mesh: {axes: [tensor]}
workload:
  serve:
    model: qwen3-480b-a35b
    engine: vllm
    weight_precision: fp8
    kv_precision: fp8
    max_num_seqs: 512
    max_num_batched_tokens: 8192
    memory_utilization: 0.8
    expert_parallel: true
    requests: {count: 320, concurrency: 64, input_tokens: [6554, 8192], output_tokens: [819, 1024]}
measured:
  output_tokens_per_second: 1053.1
  series: vllm-tpu nightly-20260624
  source: >-
    AI-Hypercomputer/tpu-recipes@c8cfe2f:inference/ironwood/vLLM/Qwen3-Coder-480B-A35B/README.md.
