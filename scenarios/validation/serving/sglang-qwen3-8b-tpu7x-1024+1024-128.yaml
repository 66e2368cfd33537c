slice: {generation: tpu7x, topology: 2x2x1}
mesh: {axes: [tensor]}
workload:
  serve:
    model: qwen3-8b
    engine: sglang
    max_num_seqs: 256
    max_num_batched_tokens: 2048
    memory_utilization: 0.9
    requests: {count: 384, concurrency: 128, input_tokens: 1024, output_tokens: 1024}
measured:
  output_tokens_per_second: 8521.48
  ttft: {mean: 943.13ms}
  tpot: {mean: 14.09ms}
  series: sglang-jax 2d97c787
  source: >-
    sgl-project/sglang-jax@cddbf6f1:docs/cookbook/autoregressive/Qwen/Qwen3.md.
