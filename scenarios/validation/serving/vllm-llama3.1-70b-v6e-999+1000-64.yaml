slice: {generation: v6e, topology: 2x4}
mesh: {axes: [tensor]}
workload:
  serve:
    model: llama3.1-70b
    engine: vllm
    max_num_seqs: 256
    max_num_batched_tokens: 512
    memory_utilization: 0.98
    requests: {count: 3000, concurrency: 64, input_tokens: 999, output_tokens: 1000}
measured:
  output_tokens_per_second: 2494.8
  ttft: {mean: 251.04ms, median: 198.81ms}
  tpot: {mean: 25.35ms}
  itl: {median: 23.11ms}
  series: vllm-tpu, Llama recipe
  source: >-
    AI-Hypercomputer/tpu-recipes@c8cfe2f:inference/trillium/vLLM/Llama3.x/README.md. Llama 3.3,
    which has the same shape.
