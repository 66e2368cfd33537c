slice: {generation: v6e, topology: 2x2}
mesh: {axes: [tensor]}
workload:
  serve:
    model: qwen3-32b
    engine: sglang
    max_num_seqs: 256
    max_num_batched_tokens: 2048
    memory_utilization: 0.8
    requests: {count: 768, concurrency: 256, input_tokens: 4096, output_tokens: 1024}
measured:
  output_tokens_per_second: 785.06
  itl: {median: 35.34ms}
  series: sglang-jax 10f32e49
  source: >-
    sgl-project/sglang-jax@4244709f:docs/performance/qwen3_benchmark.md. September 2025. The ITL is
    assumed to be the median.
