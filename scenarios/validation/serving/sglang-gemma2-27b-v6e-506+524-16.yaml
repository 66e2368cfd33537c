slice: {generation: v6e, topology: 2x2}
mesh: {axes: [tensor]}
workload:
  serve:
    model: gemma2-27b
    engine: sglang
    max_num_seqs: 64
    max_num_batched_tokens: 2048
    memory_utilization: 0.85
    requests: {count: 100, concurrency: 16, input_tokens: [1, 1010], output_tokens: [1, 1048]}
measured:
  output_tokens_per_second: 974.57
  ttft: {mean: 77.57ms}
  tpot: {mean: 14.47ms}
  series: sglang-jax 0.1.0
  source: >-
    sgl-project/sglang-jax@cddbf6f1:docs/cookbook/autoregressive/Google/Gemma2.md. Lengths are
    assumed uniform, with the means of the printed totals.
