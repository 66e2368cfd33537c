# scripts/oracle writes this file. See docs/oracle.md.
versions: {maxtext: 0.2.4, jax: 0.10.2, flax: 0.12.8}
answers:
  deepseek2-16b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "deepseek2-16b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=deepseek2-16b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 15706484224
    biases_and_positions: 0
    flops_per_device: 950325938749440
  deepseek2-236b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "deepseek2-236b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=deepseek2-236b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 235741434880
    biases_and_positions: 0
    flops_per_device: 11309038121779200
  deepseek3-671b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "deepseek3-671b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=deepseek3-671b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 671026419200
    biases_and_positions: 14848
    flops_per_device: 15288693078097920
  deepseek3-671b-2dfsdp:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "deepseek3-671b-2dfsdp", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=deepseek3-671b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 671026419200
    biases_and_positions: 14848
    flops_per_device: 15288693078097920
  deepseek3-671b-batchsplit:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "deepseek3-671b-batchsplit", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=deepseek3-671b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 671026419200
    biases_and_positions: 14848
    flops_per_device: 15288693078097920
  deepseek3-test:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "deepseek3-test", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=deepseek3-test ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 15851427840
    biases_and_positions: 14848
    flops_per_device: 7387115578982401
  deepseek3-tiny:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "deepseek3-tiny", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=deepseek3-tiny ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 33706448
    biases_and_positions: 928
    flops_per_device: 201340936519680
