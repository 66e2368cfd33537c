# scripts/oracle writes this file. See docs/oracle.md.
versions: {maxtext: 0.2.4, jax: 0.10.2, flax: 0.12.8}
answers:
  tensor-over-kv-heads: {scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["tensor"], "ici": [16], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048, "per_device_batch": 2}}}', flags: model_name=llama3.1-8b ici_fsdp_parallelism=1 ici_tensor_parallelism=16 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  ulysses-over-kv-heads: {scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["context"], "ici": [16], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048, "per_device_batch": 2, "context_strategy": "ulysses"}}}', flags: model_name=llama3.1-8b ici_fsdp_parallelism=1 ici_context_parallelism=16 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full context_parallel_strategy=ulysses context_parallel_load_balance=false attention=flash use_tokamax_splash=true use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  uneven-hidden: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"hidden": 4100}}}}', flags: model_name=llama3.1-8b base_emb_dim=4100 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  uneven-vocabulary: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "tensor"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"vocab": 50257}}}}', flags: model_name=llama3.1-8b vocab_size=50257 override_model_config=true ici_fsdp_parallelism=4 ici_tensor_parallelism=2 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  uneven-feed-forward: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "fsdp_transpose"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"mlp_hidden": 14338}}}}', flags: model_name=llama3.1-8b base_mlp_dim=14338 override_model_config=true ici_fsdp_parallelism=2 ici_fsdp_transpose_parallelism=4 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  ulysses-latent: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "context"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "deepseek2-16b", "sequence_length": 2048, "per_device_batch": 2, "context_strategy": "ulysses"}}}', flags: model_name=deepseek2-16b ici_fsdp_parallelism=4 ici_context_parallelism=2 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full context_parallel_strategy=ulysses context_parallel_load_balance=false attention=flash use_tokamax_splash=true use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  ulysses-window: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "context"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "gemma2-9b", "sequence_length": 2048, "per_device_batch": 2, "context_strategy": "ulysses"}}}', flags: model_name=gemma2-9b ici_fsdp_parallelism=4 ici_context_parallelism=2 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full context_parallel_strategy=ulysses context_parallel_load_balance=false attention=flash use_tokamax_splash=true use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  gpt-oss-capacity: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "gpt-oss-20b", "sequence_length": 2048, "per_device_batch": 2, "capacity_factor": 1.25}}}', flags: model_name=gpt-oss-20b ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full sparse_matmul=false capacity_factor=1.25 use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  llama4-capacity: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama4-17b-16e", "sequence_length": 2048, "per_device_batch": 2, "capacity_factor": 1.25}}}', flags: model_name=llama4-17b-16e ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full sparse_matmul=false capacity_factor=1.25 use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  llama4-two-experts: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama4-17b-16e", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"experts_per_token": 2}}}}', flags: model_name=llama4-17b-16e num_experts_per_tok=2 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  broken-period: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama4-17b-128e", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"layers": 5}}}}', flags: model_name=llama4-17b-128e base_num_decoder_layers=5 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024 scan_layers=false, accepted: false}
  uneven-vocab-tiles: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048, "per_device_batch": 2, "vocab_tiles": 3}}}', flags: model_name=llama3.1-8b ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 num_vocab_tiling=3 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  fused-shared-keys: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "gemma4-31b", "sequence_length": 2048, "per_device_batch": 2, "fused_qkv": true}}}', flags: model_name=gemma4-31b ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 fused_qkv=true remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  qwen3-mtp: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-30b-a3b", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"mtp_layers": 2}}}}', flags: model_name=qwen3-30b-a3b mtp_num_layers=2 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  within-a-window:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "gemma2-9b", "sequence_length": 2048, "per_device_batch": 2}}}'
    flags: model_name=gemma2-9b ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 9242164736
    biases_and_positions: 0
    flops_per_device: 235779209035776
  within-a-chunk:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama4-17b-128e", "sequence_length": 2048, "per_device_batch": 2}}}'
    flags: model_name=llama4-17b-128e ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 400711848960
    biases_and_positions: 0
    flops_per_device: 409264749281280
  fractional-batch:
    scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["fsdp", "tensor"], "ici": [4, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-32b", "sequence_length": 2048, "per_device_batch": 0.25, "accumulation_steps": 3}}}'
    flags: model_name=qwen3-32b ici_fsdp_parallelism=4 ici_tensor_parallelism=4 allow_split_physical_axes=true per_device_batch_size=0.25 max_target_length=2048 gradient_accumulation_steps=3 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [4, 1]
      tensor: [4, 1]
    parameters: 32762123264
    biases_and_positions: 0
    flops_per_device: 304655854731264
  deepseek-mtp:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "deepseek3-671b", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"mtp_layers": 1}}}}'
    flags: model_name=deepseek3-671b mtp_num_layers=1 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 682636480256
    biases_and_positions: 15104
    flops_per_device: 978379591385088
  gemma3-cut:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "gemma3-27b", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"layers": 8, "vocab": 262208}}}}'
    flags: model_name=gemma3-27b base_num_decoder_layers=8 vocab_size=262208 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 4712824064
    biases_and_positions: 0
    flops_per_device: 117106444075008
  olmo3-cut:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "olmo3-7b", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"layers": 8}}}}'
    flags: model_name=olmo3-7b base_num_decoder_layers=8 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 2440613888
    biases_and_positions: 0
    flops_per_device: 51532158468096
  own-dense:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["data", "fsdp"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"layers": 6, "hidden": 1024, "heads": 8, "mlp_hidden": 3072, "vocab": 50304}}}}'
    flags: decoder_block=llama2 base_num_decoder_layers=6 base_emb_dim=1024 base_num_query_heads=8 base_num_kv_heads=8 head_dim=128 base_mlp_dim=3072 vocab_size=50304 ici_data_parallelism=2 ici_fsdp_parallelism=4 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [2, 1]
      fsdp: [4, 1]
    parameters: 184824832
    biases_and_positions: 0
    flops_per_device: 3585223950336
  own-experts:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "expert"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"layers": 6, "hidden": 1024, "heads": 8, "kv_heads": 2, "mlp_hidden": 512, "vocab": 50304, "experts": 32, "experts_per_token": 4, "qk_norm": true}}}}'
    flags: decoder_block=qwen3_moe base_num_decoder_layers=6 base_emb_dim=1024 base_num_query_heads=8 base_num_kv_heads=2 head_dim=128 base_mlp_dim=512 vocab_size=50304 num_experts=32 num_experts_per_tok=4 base_moe_mlp_dim=512 use_qk_norm=true ici_fsdp_parallelism=2 ici_expert_parallelism=4 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [2, 1]
      expert: [4, 1]
    parameters: 420952576
    biases_and_positions: 0
    flops_per_device: 2894271086592
  int8:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048, "per_device_batch": 2, "precision": "int8"}}}'
    flags: model_name=llama3.1-8b ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full quantization=int8 use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 8030261248
    biases_and_positions: 0
    flops_per_device: 191031555391488
  fp8:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048, "per_device_batch": 2, "precision": "fp8"}}}'
    flags: model_name=llama3.1-8b ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full quantization=fp8_full use_qwix_quantization=true weight_quantization_calibration_method=fixed,-224,224 act_quantization_calibration_method=fixed,-224,224 use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 8030261248
    biases_and_positions: 0
    flops_per_device: 191031555391488
  offload:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048, "per_device_batch": 2, "remat": "custom", "keep": ["context"], "offload": ["out_proj"]}}}'
    flags: model_name=llama3.1-8b ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=custom context=device out_proj=offload use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 8030261248
    biases_and_positions: 0
    flops_per_device: 191031555391488
  fused:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama2-7b", "sequence_length": 2048, "per_device_batch": 2, "fused_qkv": true, "fused_mlp": true}}}'
    flags: model_name=llama2-7b ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 fused_qkv=true fused_mlp=true remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 6738415616
    biases_and_positions: 0
    flops_per_device: 168972603359232
  fused-grouped-heads:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048, "per_device_batch": 2, "fused_qkv": true}}}'
    flags: model_name=llama3.1-8b ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 fused_qkv=true remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 8030261248
    biases_and_positions: 0
    flops_per_device: 191031555391488
