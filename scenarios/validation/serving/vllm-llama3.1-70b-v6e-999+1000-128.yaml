slice: {generation: v6e, topology: 2x4}
mesh: {axes: [tensor]}
workload:
  serve:
    model: llama3.1-70b
    engine: vllm
    max_num_seqs: 256
    max_num_batched_tokens: 512
    memory_utilization: 0.98
    requests: {count: 3000, concurrency: 128, input_tokens: 999, output_tokens: 1000}
measured:
  output_tokens_per_second: 3544.46
  ttft: {mean: 512.34ms, median: 229.09ms}
  tpot: {mean: 35.12ms}
  itl: {median: 30.73ms}
  series: vllm-tpu, Llama recipe
  source: >-
    AI-Hypercomputer/tpu-recipes@c8cfe2f:inference/trillium/vLLM/Llama3.x/README.md. Llama 3.3,
    which has the same shape.
