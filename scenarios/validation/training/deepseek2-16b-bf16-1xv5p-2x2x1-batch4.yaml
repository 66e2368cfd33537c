slice: {generation: v5p, topology: 2x2x1}
mesh: {axes: [fsdp], ici: [4], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 27, hidden: 2048, heads: 16, mlp_hidden: 10944, vocab: 102400,
                 kv_lora_rank: 512, experts: 64, experts_per_token: 6, expert_mlp_hidden: 1408,
                 shared_experts: 2, dense_layers: 1}
    sequence_length: 2048
    global_batch: 4
    remat: full
    tuned: false
measured:
  time: 1.012s
  series: deepseek2-16b
  source: >-
    AI-Hypercomputer/maxtext, https://github.com/AI-Hypercomputer/maxtext/pull/2232 (the guide to
    logs and metrics). MaxText.
