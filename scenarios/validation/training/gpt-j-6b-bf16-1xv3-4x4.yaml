slice: {generation: v3, topology: 4x4}
mesh: {axes: [data, tensor], ici: [4, 8], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 28, hidden: 4096, heads: 16, kv_heads: 16, head_dim: 256,
                 mlp_hidden: 16384, vocab: 50400, gated_mlp: false}
    sequence_length: 2048
    global_batch: 32
    remat: full
    accumulation_steps: 8
    tuned: false
measured:
  time: 3.37298s
  source: >-
    kingoflolz/mesh-transformer-jax@f8315e3:benchmarks.md. mesh-transformer-jax with
    gradient_accumulation_steps=8. Attention and MLP side by side (one all-reduce a layer); plain
    attention.
