# The training steps that scripts/oracle compiles. Each `train` goes over `defaults`, and each `mesh`
# lies on one v5p slice. Every fourth step is kept back: see docs/oracle.md.
defaults: {model: llama3.1-8b, dimensions: {layers: 3}, sequence_length: 2048, per_device_batch: 3}
cases:
  fsdp: {mesh: {fsdp: 8}}
  data-fsdp: {mesh: {data: 2, fsdp: 4}}
  fsdp-tensor: {mesh: {fsdp: 4, tensor: 2}}
  qwen3-data-fsdp-tensor: {mesh: {data: 2, fsdp: 2, tensor: 4}, train: {model: qwen3-14b}}

  mixtral-expert: {mesh: {fsdp: 2, expert: 4}, train: {model: mixtral-8x7b}}
  qwen3-moe-tensor-expert: {mesh: {fsdp: 2, tensor: 2, expert: 4}, train: {model: qwen3-30b-a3b}}
  qwen3-moe-ring:
    mesh: {fsdp: 2, expert: 4}
    train: {model: qwen3-30b-a3b, expert_dispatch: gather}
  mixtral-tensor-expert:
    mesh: {fsdp: 2, tensor: 4, expert: 2}
    train: {model: mixtral-8x22b, per_device_batch: 1}

  context: {mesh: {fsdp: 2, context: 4}, train: {sequence_length: 8192, per_device_batch: 0.75}}
  accumulation: {mesh: {data: 2, fsdp: 4}, train: {accumulation_steps: 5}}
  vocab-tiles: {mesh: {fsdp: 8}, train: {vocab_tiles: 4}}
  qwen3-accumulation-tensor:
    mesh: {fsdp: 4, tensor: 2}
    train: {model: qwen3-8b, accumulation_steps: 2, per_device_batch: 1}

  zero1: {mesh: {data: 8}, train: {shard_optimizer_over_data: true}}
  lora: {mesh: {fsdp: 8}, train: {lora: {rank: 16}}}
  ulysses:
    mesh: {fsdp: 2, context: 4}
    train: {sequence_length: 8192, per_device_batch: 0.75, context_strategy: ulysses}
  qwen3-context-tensor:
    mesh: {fsdp: 2, context: 2, tensor: 2}
    train: {model: qwen3-32b, sequence_length: 16384, per_device_batch: 0.25}

  deepseek-expert:
    mesh: {fsdp: 2, expert: 4}
    train: {model: deepseek3-671b, dimensions: {layers: 5, dense_layers: 2}}
  deepseek-mtp:
    mesh: {fsdp: 8}
    train: {model: deepseek3-671b, dimensions: {layers: 5, dense_layers: 2, mtp_layers: 1}}
  fsdp-transpose: {mesh: {fsdp: 4, fsdp_transpose: 2}}
  deepseek2-ring:
    mesh: {fsdp: 4, expert: 2}
    train: {model: deepseek2-16b, dimensions: {layers: 4}, expert_dispatch: gather}

  pipeline:
    mesh: {stage: 2, fsdp: 4}
    train: {dimensions: {layers: 4}, microbatches: 6}
  tensor-minimal: {mesh: {fsdp: 2, tensor: 4}, train: {remat: minimal}}
  qwen3-moe-fsdp: {mesh: {fsdp: 8}, train: {model: qwen3-30b-a3b}}
  gemma-vocab-tiles:
    mesh: {data: 2, fsdp: 8}
    train: {model: gemma-7b, vocab_tiles: 8, per_device_batch: 2}

  data: {mesh: {data: 8}}
  tensor-save-dot: {mesh: {fsdp: 4, tensor: 2}, train: {remat: save_dot_except_mlp}}
  mixtral-capacity:
    mesh: {fsdp: 2, expert: 4}
    train: {model: mixtral-8x7b, capacity_factor: 1.25}
  qwen3-zero1-accumulation:
    mesh: {data: 16}
    train: {model: qwen3-4b, shard_optimizer_over_data: true, accumulation_steps: 4}

  qwen3-moe-tensor: {mesh: {fsdp: 4, tensor: 2}, train: {model: qwen3-30b-a3b}}
  gpt-oss-expert:
    mesh: {data: 2, fsdp: 2, expert: 4}
    train: {model: gpt-oss-20b, dimensions: {layers: 4}}
  gemma2-tied: {mesh: {fsdp: 4, tensor: 2}, train: {model: gemma2-9b, dimensions: {layers: 4}}}
  qwen3-lora-tensor: {mesh: {fsdp: 4, tensor: 2}, train: {model: qwen3-14b, lora: {rank: 64}}}

  zero1-accumulation:
    mesh: {data: 8}
    train: {shard_optimizer_over_data: true, accumulation_steps: 5}
  qwen3-moe-ring-tensor:
    mesh: {fsdp: 2, tensor: 2, expert: 4}
    train: {model: qwen3-30b-a3b, expert_dispatch: gather}
  deepseek-tensor:
    mesh: {fsdp: 4, tensor: 2}
    train: {model: deepseek3-671b, dimensions: {layers: 5, dense_layers: 2}}
  llama2-pipeline-data:
    mesh: {stage: 4, data: 2, fsdp: 2}
    train: {model: llama2-13b, dimensions: {layers: 8}, per_device_batch: 2, microbatches: 8}

  pipeline-repeats:
    mesh: {stage: 2, data: 2, fsdp: 2}
    train: {dimensions: {layers: 4}, microbatches: 6, pipeline_repeats: 2}
  mixtral-expert-minimal: {mesh: {expert: 8}, train: {model: mixtral-8x7b, remat: minimal}}
  mixtral-fsdp-transpose: {mesh: {fsdp: 4, fsdp_transpose: 2}, train: {model: mixtral-8x7b}}
  qwen3-ulysses:
    mesh: {fsdp: 4, context: 2}
    train: {model: qwen3-14b, sequence_length: 16384, per_device_batch: 0.5,
            context_strategy: ulysses, remat: save_qkv_proj}
