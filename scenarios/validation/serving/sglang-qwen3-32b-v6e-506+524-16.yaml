slice: {generation: v6e, topology: 2x2}
mesh: {axes: [tensor]}
workload:
  serve:
    model: qwen3-32b
    engine: sglang
    max_num_seqs: 256
    max_num_batched_tokens: 2048
    memory_utilization: 0.8
    requests: {count: 100, concurrency: 16, input_tokens: [1, 1010], output_tokens: [1, 1048]}
measured:
  output_tokens_per_second: 833.8
  ttft: {mean: 104.53ms}
  tpot: {mean: 16.89ms}
  series: sglang-jax 0.1.0
  source: >-
    sgl-project/sglang-jax@cddbf6f1:docs/cookbook/autoregressive/Qwen/Qwen3.md. Lengths are assumed
    to be those of Google/Gemma2.md: its latency over its TPOT gives the same mean reply.
