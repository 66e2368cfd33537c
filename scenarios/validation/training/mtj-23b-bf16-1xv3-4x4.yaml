slice: {generation: v3, topology: 4x4}
mesh: {axes: [data, tensor], ici: [1, 32], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 28, hidden: 8192, heads: 32, kv_heads: 32, head_dim: 256,
                 mlp_hidden: 32768, vocab: 50400, gated_mlp: false}
    sequence_length: 2048
    global_batch: 32
    remat: full
    accumulation_steps: 32
    tuned: false
measured:
  time: 13.8331s
  source: >-
    kingoflolz/mesh-transformer-jax@f8315e3:benchmarks.md. mesh-transformer-jax with
    gradient_accumulation_steps=32. Attention and MLP side by side (one all-reduce a layer); plain
    attention.
