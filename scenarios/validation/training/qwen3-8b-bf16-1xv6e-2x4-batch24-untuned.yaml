slice: {generation: v6e, topology: 2x4, chips_per_host: 4}
mesh: {axes: [fsdp], ici: [8], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 36, hidden: 4096, heads: 32, kv_heads: 8, head_dim: 128, mlp_hidden: 12288,
                 vocab: 151936}
    sequence_length: 8192
    global_batch: 24
    remat: full
    state_bytes_per_parameter: 8
    tuned: false
measured:
  time: 4.075s
  series: qwen3-8b-nnx
  source: >-
    vlasenkoalexey/tpu_performance_autoresearch_wiki@6dbda52d:wiki/experiments/qwen3_cc_autoresearch_optimization/jax/experiments/2026-06-05-v043b-tp2-bs6.md.
    The author's own JAX (nnx) trainer. bf16 weights (default of the trainer) with Adam assumed.
