slice: {generation: v6e, topology: 2x2}
mesh: {axes: [tensor]}
workload:
  serve:
    model: deepseek2-16b
    engine: sglang
    expert_parallel: true
    requests: {count: 100, concurrency: 8, input_tokens: 512, output_tokens: 128}
measured:
  output_tokens_per_second: 873.88
  ttft: {mean: 194.98ms}
  tpot: {mean: 7.41ms}
  series: sglang-jax 0.1.0
  source: >-
    sgl-project/sglang-jax@cddbf6f1:docs/cookbook/autoregressive/DeepSeek/DeepSeek-V2.md. Lengths
    are assumed fixed, as its totals imply.
