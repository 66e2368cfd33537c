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
  envy-switch-base:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "envy-switch-base", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=envy-switch-base ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 22077958656
    biases_and_positions: 0
    flops_per_device: 217046172303360
  envy-switch-large:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "envy-switch-large", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=envy-switch-large ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 78386454528
    biases_and_positions: 0
    flops_per_device: 661253164892160
  envy-switch-xxl:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "envy-switch-xxl", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=envy-switch-xxl ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 396486064128
    biases_and_positions: 0
    flops_per_device: 4917909352611840
  envy-test:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "envy-test", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=envy-test ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 57576
    biases_and_positions: 0
    flops_per_device: 10320504422400
  gemma-2b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma-2b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma-2b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 2506434560
    biases_and_positions: 0
    flops_per_device: 801505321943040
  gemma-7b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma-7b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma-7b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 8538074112
    biases_and_positions: 0
    flops_per_device: 2675517664788480
  gemma2-27b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma2-27b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma2-27b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 27227718144
    biases_and_positions: 0
    flops_per_device: 7336138075275264
  gemma2-2b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma2-2b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma2-2b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 2614636800
    biases_and_positions: 0
    flops_per_device: 824757738012672
  gemma2-9b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma2-9b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma2-9b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 9242164736
    biases_and_positions: 0
    flops_per_device: 2859994026344448
  gemma3-12b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma3-12b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma3-12b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 11765788416
    biases_and_positions: 0
    flops_per_device: 3136700515614720
  gemma3-27b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma3-27b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma3-27b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 27009002240
    biases_and_positions: 0
    flops_per_device: 6948080263888896
  gemma3-4b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma3-4b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma3-4b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 3880099328
    biases_and_positions: 0
    flops_per_device: 1034167995334656
  gemma4-26b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma4-26b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma4-26b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 25233141790
    biases_and_positions: 0
    flops_per_device: 1195662523760640
  gemma4-31b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma4-31b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma4-31b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 30697345340
    biases_and_positions: 0
    flops_per_device: 8569490547671041
  gemma4-e2b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma4-e2b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma4-e2b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024 scan_layers=false
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 4628569379
    biases_and_positions: 0
    flops_per_device: 718764924469248
  gemma4-e4b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gemma4-e4b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gemma4-e4b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024 scan_layers=false
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 7463013418
    biases_and_positions: 0
    flops_per_device: 1303404462735360
  gpt-oss-120b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gpt-oss-120b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gpt-oss-120b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 116829156672
    biases_and_positions: 40108032
    flops_per_device: 1636728418861056
  gpt-oss-20b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gpt-oss-20b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gpt-oss-20b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 20914757184
    biases_and_positions: 6829824
    flops_per_device: 1136964145250304
  gpt3-175b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gpt3-175b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gpt3-175b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024 fused_qkv=false override_model_config=true
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 174780997632
    biases_and_positions: 214315008
    flops_per_device: 48838287871180800
  gpt3-22b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gpt3-22b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gpt3-22b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024 fused_qkv=false override_model_config=true
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 22049107968
    biases_and_positions: 103913472
    flops_per_device: 6877445231738880
  gpt3-52k:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gpt3-52k", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gpt3-52k ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024 fused_qkv=false override_model_config=true
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 52464
    biases_and_positions: 32960
    flops_per_device: 85312143360
  gpt3-6b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "gpt3-6b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=gpt3-6b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024 fused_qkv=false override_model_config=true
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 5588736000
    biases_and_positions: 51956736
    flops_per_device: 2102815988121600
  kimi-k2-1t:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "kimi-k2-1t", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=kimi-k2-1t ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 1026408232448
    biases_and_positions: 23040
    flops_per_device: 10931083684085760
  llama2-13b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama2-13b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama2-13b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 13015864320
    biases_and_positions: 0
    flops_per_device: 4189203726336000
  llama2-70b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama2-70b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama2-70b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 68976648192
    biases_and_positions: 0
    flops_per_device: 20185487297740800
  llama2-7b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama2-7b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama2-7b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 6738415616
    biases_and_positions: 0
    flops_per_device: 2283462312591360
  llama3.1-405b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama3.1-405b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama3.1-405b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 405853388800
    biases_and_positions: 0
    flops_per_device: 109615468133744640
  llama3-405b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama3-405b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama3.1-405b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 405853388800
    biases_and_positions: 0
    flops_per_device: 109615468133744640
  llama3.1-70b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama3.1-70b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama3.1-70b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 70553706496
    biases_and_positions: 0
    flops_per_device: 20379276222136320
  llama3-70b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama3-70b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama3-70b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 70553706496
    biases_and_positions: 0
    flops_per_device: 20379276222136320
  llama3.1-70b-Instruct:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama3.1-70b-Instruct", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama3.1-70b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 70553706496
    biases_and_positions: 0
    flops_per_device: 20379276222136320
  llama3.3-70b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama3.3-70b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama3.3-70b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 70553706496
    biases_and_positions: 0
    flops_per_device: 20379276222136320
  llama3.1-8b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama3.1-8b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 8030261248
    biases_and_positions: 0
    flops_per_device: 2504051832913920
  llama3-8b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama3-8b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama3-8b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 8030261248
    biases_and_positions: 0
    flops_per_device: 2504051832913920
  llama3.1-8b-Instruct:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama3.1-8b-Instruct", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama3.1-8b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 8030261248
    biases_and_positions: 0
    flops_per_device: 2504051832913920
  llama4-17b-128e:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama4-17b-128e", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama4-17b-128e ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 400711848960
    biases_and_positions: 0
    flops_per_device: 4612166736936960
  llama4-17b-16e:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "llama4-17b-16e", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=llama4-17b-16e ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 107769861120
    biases_and_positions: 0
    flops_per_device: 4609267634012160
  mistral-7b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "mistral-7b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=mistral-7b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 7241732096
    biases_and_positions: 0
    flops_per_device: 2407157370716160
  mixtral-8x22b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "mixtral-8x22b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=mixtral-8x22b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 140630071296
    biases_and_positions: 0
    flops_per_device: 11306404769955840
  mixtral-8x7b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "mixtral-8x7b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=mixtral-8x7b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 46702792704
    biases_and_positions: 0
    flops_per_device: 3792799719751680
  olmo3-32b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "olmo3-32b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=olmo3-32b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 32233522176
    biases_and_positions: 0
    flops_per_device: 9444539970355200
  olmo3-7b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "olmo3-7b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=olmo3-7b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 7298011136
    biases_and_positions: 0
    flops_per_device: 2352193197834240
  olmo3-7b-pt:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "olmo3-7b-pt", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=olmo3-7b-pt ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 7298011136
    biases_and_positions: 0
    flops_per_device: 2352193197834240
  qwen2.5-1.5b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen2.5-1.5b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen2.5-1.5b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 1543714304
    biases_and_positions: 57344
    flops_per_device: 595813969428480
  qwen2.5-14b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen2.5-14b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen2.5-14b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 14770033664
    biases_and_positions: 344064
    flops_per_device: 4675286650060800
  qwen2.5-7b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen2.5-7b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen2.5-7b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 7615616512
    biases_and_positions: 129024
    flops_per_device: 2242681598115840
  qwen3-0.6b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-0.6b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-0.6b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 596049920
    biases_and_positions: 0
    flops_per_device: 435090924503040
  qwen3-1.7b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-1.7b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-1.7b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 1720574976
    biases_and_positions: 0
    flops_per_device: 711439857745920
  qwen3-1.7b-base:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-1.7b-base", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-1.7b-base ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 1720574976
    biases_and_positions: 0
    flops_per_device: 711439857745920
  qwen3-14b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-14b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-14b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 14768307200
    biases_and_positions: 0
    flops_per_device: 4468967158579200
  qwen3-14b-base:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-14b-base", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-14b-base ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 14768307200
    biases_and_positions: 0
    flops_per_device: 4468967158579200
  qwen3-235b-a22b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-235b-a22b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-235b-a22b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 235093634560
    biases_and_positions: 0
    flops_per_device: 9176240577576960
  qwen3-30b-a3b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-30b-a3b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-30b-a3b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 30532122624
    biases_and_positions: 0
    flops_per_device: 1737078048030720
  qwen3-30b-a3b-base:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-30b-a3b-base", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-30b-a3b-base ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 30532122624
    biases_and_positions: 0
    flops_per_device: 1737078048030720
  qwen3-32b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-32b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-32b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 32762123264
    biases_and_positions: 0
    flops_per_device: 10499101242163200
  qwen3-480b-a35b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-480b-a35b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-480b-a35b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 480154875392
    biases_and_positions: 0
    flops_per_device: 12323216802447362
  qwen3-4b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-4b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-4b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 4022468096
    biases_and_positions: 0
    flops_per_device: 1730683915468800
  qwen3-4b-base:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-4b-base", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-4b-base ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 4022468096
    biases_and_positions: 0
    flops_per_device: 1730683915468800
  qwen3-4b-thinking-2507:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-4b-thinking-2507", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-4b-thinking-2507 ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 4022468096
    biases_and_positions: 0
    flops_per_device: 1730683915468800
  qwen3-8b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-8b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-8b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 8190735360
    biases_and_positions: 0
    flops_per_device: 2602105936281600
  qwen3-8b-base:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-8b-base", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-8b-base ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 8190735360
    biases_and_positions: 0
    flops_per_device: 2602105936281600
  qwen3-next-80b-a3b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3-next-80b-a3b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3-next-80b-a3b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 79674391296
    biases_and_positions: 1152
    flops_per_device: 1116959932416000
  qwen3.5-35b-a3b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3.5-35b-a3b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3.5-35b-a3b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 34660610688
    biases_and_positions: 960
    flops_per_device: 925055424921600
  qwen3.5-397b-a17b:
    scenario: '{"slice": {"accelerator_type": "v5p-16", "node_count": 2}, "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]}, "workload": {"train": {"model": "qwen3.5-397b-a17b", "sequence_length": 20480, "per_device_batch": 2}}}'
    flags: model_name=qwen3.5-397b-a17b ici_fsdp_parallelism=8 dcn_data_parallelism=2 per_device_batch_size=2 max_target_length=20480 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    accepted: true
    axes:
      data: [1, 2]
      fsdp: [8, 1]
    parameters: 396346350336
    biases_and_positions: 2880
    flops_per_device: 4554712154112000
