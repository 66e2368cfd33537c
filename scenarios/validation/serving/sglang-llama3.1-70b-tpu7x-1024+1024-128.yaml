slice: {generation: tpu7x, topology: 2x2x1}
mesh: {axes: [tensor]}
workload:
  serve:
    model: llama3.1-70b
    engine: sglang
    max_num_seqs: 256
    max_num_batched_tokens: 2048
    memory_utilization: 0.88
    requests: {count: 384, concurrency: 128, input_tokens: 1024, output_tokens: 1024}
measured:
  output_tokens_per_second: 3609.65
  ttft: {mean: 4796.46ms}
  tpot: {mean: 30.78ms}
  series: sglang-jax 2d97c787
  source: >-
    sgl-project/sglang-jax@cddbf6f1:docs/cookbook/autoregressive/Llama/Llama3.3-70B.md. Llama 3.3,
    which has the same shape.
