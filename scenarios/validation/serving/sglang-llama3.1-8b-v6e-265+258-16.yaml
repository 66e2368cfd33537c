slice: {generation: v6e, topology: 2x2}
mesh: {axes: [tensor]}
workload:
  serve:
    model: llama3.1-8b
    engine: sglang
    max_num_seqs: 64
    max_num_batched_tokens: 4096
    memory_utilization: 0.88
    requests: {count: 100, concurrency: 16, input_tokens: [1, 529], output_tokens: [1, 515]}
measured:
  output_tokens_per_second: 1448.91
  ttft: {mean: 35.33ms}
  tpot: {mean: 9.94ms}
  series: sglang-jax 0.1.0
  source: >-
    sgl-project/sglang-jax@cddbf6f1:docs/cookbook/autoregressive/Llama/Llama3.1.md. Lengths are
    assumed uniform, with the means of the printed totals.
