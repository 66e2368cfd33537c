# The steps that scripts/oracle has MaxText load and trace, to see which it refuses. Each `train` goes
# over `defaults`, and each `mesh` lies on one v5p slice.
defaults: {model: llama3.1-8b, sequence_length: 2048, per_device_batch: 2}
cases:
  # Those that sim/maxtext/refusals.cc marks.
  tensor-over-kv-heads: {mesh: {tensor: 16}}
  ulysses-over-kv-heads: {mesh: {context: 16}, train: {context_strategy: ulysses}}
  uneven-hidden: {mesh: {fsdp: 8}, train: {dimensions: {hidden: 4100}}}
  uneven-vocabulary: {mesh: {fsdp: 4, tensor: 2}, train: {dimensions: {vocab: 50257}}}
  uneven-feed-forward: {mesh: {fsdp: 2, fsdp_transpose: 4}, train: {dimensions: {mlp_hidden: 14338}}}
  ulysses-latent: {mesh: {fsdp: 4, context: 2}, train: {model: deepseek2-16b, context_strategy: ulysses}}
  ulysses-window: {mesh: {fsdp: 4, context: 2}, train: {model: gemma2-9b, context_strategy: ulysses}}
  gpt-oss-capacity: {mesh: {fsdp: 8}, train: {model: gpt-oss-20b, capacity_factor: 1.25}}
  llama4-capacity: {mesh: {fsdp: 8}, train: {model: llama4-17b-16e, capacity_factor: 1.25}}
  llama4-two-experts: {mesh: {fsdp: 8}, train: {model: llama4-17b-16e, dimensions: {experts_per_token: 2}}}
  broken-period: {mesh: {fsdp: 8}, train: {model: llama4-17b-128e, dimensions: {layers: 5}}}
  uneven-vocab-tiles: {mesh: {fsdp: 8}, train: {vocab_tiles: 3}}
  fused-shared-keys: {mesh: {fsdp: 8}, train: {model: gemma4-31b, fused_qkv: true}}
  qwen3-mtp: {mesh: {fsdp: 8}, train: {model: qwen3-30b-a3b, dimensions: {mtp_layers: 2}}}

  # Those that it does not.
  within-a-window: {mesh: {fsdp: 8}, train: {model: gemma2-9b}}
  within-a-chunk: {mesh: {fsdp: 8}, train: {model: llama4-17b-128e}}
  fractional-batch:
    mesh: {fsdp: 4, tensor: 4}
    train: {model: qwen3-32b, per_device_batch: 0.25, accumulation_steps: 3}
  deepseek-mtp: {mesh: {fsdp: 8}, train: {model: deepseek3-671b, dimensions: {mtp_layers: 1}}}
  gemma3-cut: {mesh: {fsdp: 8}, train: {model: gemma3-27b, dimensions: {layers: 8, vocab: 262208}}}
  olmo3-cut: {mesh: {fsdp: 8}, train: {model: olmo3-7b, dimensions: {layers: 8}}}
  own-dense:
    mesh: {data: 2, fsdp: 4}
    train: {model: "", dimensions: {layers: 6, hidden: 1024, heads: 8, mlp_hidden: 3072, vocab: 50304}}
  own-experts:
    mesh: {fsdp: 2, expert: 4}
    train:
      model: ""
      dimensions: {layers: 6, hidden: 1024, heads: 8, kv_heads: 2, mlp_hidden: 512, vocab: 50304,
                   experts: 32, experts_per_token: 4, qk_norm: true}
  int8: {mesh: {fsdp: 8}, train: {precision: int8}}
  fp8: {mesh: {fsdp: 8}, train: {precision: fp8}}
  offload: {mesh: {fsdp: 8}, train: {remat: custom, keep: [context], offload: [out_proj]}}
  fused: {mesh: {fsdp: 8}, train: {model: llama2-7b, fused_qkv: true, fused_mlp: true}}
  fused-grouped-heads: {mesh: {fsdp: 8}, train: {fused_qkv: true}}
