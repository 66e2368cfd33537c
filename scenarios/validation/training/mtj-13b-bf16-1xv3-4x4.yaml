slice: {generation: v3, topology: 4x4}
mesh: {axes: [data, tensor], ici: [2, 16], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 28, hidden: 6144, heads: 32, kv_heads: 32, head_dim: 192,
                 mlp_hidden: 24576, vocab: 50400, gated_mlp: false}
    sequence_length: 2048
    global_batch: 32
    remat: full
    accumulation_steps: 16
    tuned: false
measured:
  time: 7.83937s
  source: >-
    kingoflolz/mesh-transformer-jax@f8315e3:benchmarks.md. mesh-transformer-jax with
    gradient_accumulation_steps=16. Attention and MLP side by side (one all-reduce a layer); plain
    attention.
