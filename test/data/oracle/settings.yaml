# scripts/oracle writes this file. See docs/oracle.md.
versions: {maxtext: 0.2.4, jax: 0.10.2, flax: 0.12.8}
answers:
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
  qwen3-mtp: {scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-30b-a3b", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"mtp_layers": 2}}}}', flags: model_name=qwen3-30b-a3b mtp_num_layers=2 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024, accepted: false}
  gemma3-cut:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "gemma3-27b", "sequence_length": 2048, "per_device_batch": 2, "dimensions": {"layers": 8, "vocab": 262208}}}}'
    flags: model_name=gemma3-27b base_num_decoder_layers=8 vocab_size=262208 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      fsdp: [8, 1]
    parameters: 4712824064
    biases_and_positions: 0
    flops_per_device: 117106444075008
