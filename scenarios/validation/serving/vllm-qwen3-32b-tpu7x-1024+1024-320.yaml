slice: {generation: tpu7x, topology: 1x1x1}
mesh: {axes: [tensor]}
workload:
  serve:
    model: qwen3-32b
    engine: vllm
    weight_precision: fp8
    kv_precision: fp8
    max_num_seqs: 135
    max_num_batched_tokens: 4096
    memory_utilization: 0.98
    requests: {count: 320, concurrency: 320, input_tokens: [819, 1024], output_tokens: [819, 1024]}
measured:
  output_tokens_per_second: 6556.72
  series: vllm-tpu nightly-20260330
  source: >-
    AI-Hypercomputer/tpu-recipes@c8cfe2f:inference/ironwood/vLLM/Qwen3-32B/README.md.
