slice: {generation: v6e, topology: 2x4, chips_per_host: 4}
mesh: {axes: [fsdp], ici: [8], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 36, hidden: 4096, heads: 32, kv_heads: 8, head_dim: 128, mlp_hidden: 12288,
                 vocab: 151936}
    sequence_length: 8192
    global_batch: 16
    remat: custom
    offload: [decoder_layer_input, query_proj, key_proj, value_proj, out_proj]
measured:
  time: 2.503s
  peak_memory: 22.2GiB
  series: qwen3-8b-8k
  source: >-
    vlasenkoalexey/tpu_performance_autoresearch_wiki@6dbda52d:wiki/experiments/qwen3_cx_autoresearch_optimization/maxtext/experiments/2026-06-05-maxtext-qwen3-8b-v6e8-bs2-no-vocabtiling.md.
    MaxText.
