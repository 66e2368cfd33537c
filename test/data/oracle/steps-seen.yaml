# scripts/oracle writes this file. See docs/oracle.md.
versions: {maxtext: 0.2.4, jax: 0.10.2, flax: 0.12.8}
answers:
  fsdp:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 8}
    memory:
      argument_bytes: 2557944480
      temp_bytes: 9289466496
      at_peak: ['2 x bf16[6144,128256]', '1 x bf16[128256,6144]', '1 x bf16[3,2048,128256]', '1 x bf16[4096,128256]', '1 x bf16[3,3,2048,4096]', '1 x f32[3,2048,4096]', '1 x bf16[3,2048,4096]', '1 x bf16[6144,4096]', '2 x f32[3,2048,1,128]', '3 x f32[3,2048]', '1 x f32[3,2048,1]', '1 x bf16[4096]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,14336]', 117440512, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[14336,4096]', 117440512, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
  data-fsdp:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["data", "fsdp"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_data_parallelism=2 ici_fsdp_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {data: 2, fsdp: 4}
    memory:
      argument_bytes: 5115421344
      temp_bytes: 9415312000
      at_peak: ['2 x bf16[6144,128256]', '1 x f32[3,2048,128256]', '1 x bf16[4096,128256]', '1 x bf16[3,3,2048,4096]', '1 x f32[3,2048,4096]', '1 x bf16[3,2048,4096]', '1 x bf16[6144,4096]', '2 x f32[3,2048,1,128]', '2 x f32[3,2048]', '1 x f32[3,2048,1]', '1 x bf16[4096]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,14336]', 117440512, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_reduce, data, backward, 'bf16[1024,128256]', 262668288, 1, 0]
    - [all_reduce, data, backward, 'bf16[1024,14336]', 29360128, 3, 0]
    - [all_reduce, data, backward, 'bf16[1024,32,128]', 8388608, 3, 0]
    - [all_reduce, data, backward, 'bf16[128256,1024]', 262668288, 1, 0]
    - [all_reduce, data, backward, 'bf16[14336,1024]', 29360128, 6, 0]
    - [all_reduce, data, backward, 'bf16[32,128,1024]', 8388608, 3, 0]
    - [all_reduce, data, backward, 'bf16[8,128,1024]', 2097152, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[14336,4096]', 117440512, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
  fsdp-tensor:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "tensor"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=4 ici_tensor_parallelism=2 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, tensor: 2}
    memory:
      argument_bytes: 2557895328
      temp_bytes: 8901825184
      at_peak: ['2 x bf16[12288,64128]', '1 x bf16[6,2048,64128]', '1 x bf16[64128,12288]', '1 x bf16[3,6,2048,2048]', '1 x bf16[1024,64128]', '2 x bf16[6,2048,2048]', '1 x bf16[12288,4096]', '1 x f32[6,2048,2048]', '2 x f32[6,2048,1,128]', '3 x f32[6,2048]', '1 x f32[6,2048,1]', '1 x bf16[2048]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[4096,64128]', 525336576, 0, 1]
    - [all_gather, fsdp, backward, 'bf16[4096,7168]', 58720256, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[7168,4096]', 58720256, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[16,128,4096]', 16777216, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,16,128]', 16777216, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,4,128]', 4194304, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,64128]', 525336576, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,7168]', 58720256, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[64128,4096]', 525336576, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,4096]', 58720256, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[16,128,4096]', 16777216, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,16,128]', 16777216, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,4,128]', 4194304, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,7168]', 58720256, 3, 0]
    - [all_gather, tensor, backward, 'bf16[6,2048,4096]', 100663296, 7, 15]
    - [all_gather, tensor, forward, 'bf16[6,2048,4096]', 100663296, 7, 3]
    - [all_gather, tensor, recompute, 'bf16[6,2048,4096]', 100663296, 6, 3]
    - [reduce_scatter, fsdp, backward, 'bf16[16,128,4096]', 16777216, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4,128,4096]', 4194304, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,16,128]', 16777216, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,64128]', 525336576, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,7168]', 58720256, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[64128,4096]', 525336576, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,4096]', 58720256, 6, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,4096]', 100663296, 7, 9]
    - [reduce_scatter, tensor, forward, 'bf16[6,2048,4096]', 100663296, 7, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[6,2048,4096]', 100663296, 3, 0]
  mixtral-expert:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "expert"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "mixtral-8x7b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=mixtral-8x7b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=2 ici_expert_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, expert: 4}
    memory:
      argument_bytes: 6924362220
      temp_bytes: 13253809712
      at_peak: ['3 x bf16[49152,14336]', '4 x bf16[49152,4096]', '2 x f32[3,2,2048,14336]', '2 x bf16[6144,32000]', '1 x f32[3,2,14336,2048]', '1 x bf16[3,2048,32000]', '6 x bf16[6144,4096]', '1 x bf16[2,4096,14336]', '4 x bf16[3,2048,4096]', '2 x f32[3,2048,4096]', '1 x bf16[3,3,2048,4096]', '2 x bf16[3,32,2048,128]']
    collectives:
    - [all_gather, fsdp, forward, 'bf16[2,14336,4096]', 234881024, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[2,4096,14336]', 234881024, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[2,14336,4096]', 234881024, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[2,4096,14336]', 234881024, 6, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[32000,4096]', 262144000, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[4096,32000]', 262144000, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_to_all, expert, backward, 'bf16[12288,4096]', 100663296, 6, 0]
    - [all_to_all, expert, forward, 'bf16[12288,4096]', 100663296, 6, 0]
    - [all_to_all, expert, recompute, 'bf16[12288,4096]', 100663296, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[2,14336,4096]', 234881024, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[2,4096,14336]', 234881024, 6, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[32000,4096]', 262144000, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[4096,32000]', 262144000, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
  qwen3-moe-tensor-expert:
    scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["fsdp", "tensor", "expert"], "ici": [2, 2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-30b-a3b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=qwen3-30b-a3b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=2 ici_tensor_parallelism=2 ici_expert_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, tensor: 2, expert: 4}
    memory:
      argument_bytes: 1869685560
      temp_bytes: 15012306264
      at_peak: ['5 x bf16[393216,2048]', '2 x bf16[12288,75968]', '5 x bf16[393216,384]', '1 x bf16[75968,2048]', '2 x f32[3,32,1024,384]', '1 x f32[3,32,384,1024]', '4 x bf16[6,2048,1024]', '2 x bf16[6,16,2048,128]', '2 x f32[6,2048,1024]', '1 x f32[6,16,2048,128]', '1 x f32[6,2048,16,128]', '1 x bf16[3,6,2048,1024]']
    collectives:
    - [all_gather, fsdp, forward, 'bf16[32,2048,384]', 50331648, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[32,384,2048]', 50331648, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,2048,384]', 50331648, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,384,2048]', 50331648, 3, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[2048,75968]', 311164928, 0, 1]
    - [all_gather, fsdp+expert, forward, 'bf16[16,128,2048]', 8388608, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,128]', 524288, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,16,128]', 8388608, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,2,128]', 1048576, 6, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,75968]', 311164928, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[75968,2048]', 311164928, 1, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[16,128,2048]', 8388608, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,128]', 524288, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,16,128]', 8388608, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,2,128]', 1048576, 6, 0]
    - [all_gather, tensor, backward, 'bf16[393216,2048]', 1610612736, 3, 0]
    - [all_gather, tensor, backward, 'bf16[6,2048,2048]', 50331648, 4, 9]
    - [all_gather, tensor, forward, 'bf16[6,2048,2048]', 50331648, 7, 3]
    - [all_gather, tensor, recompute, 'bf16[6,2048,2048]', 50331648, 6, 3]
    - [all_reduce, tensor, backward, 'bf16[6,2048,128]', 3145728, 3, 0]
    - [all_reduce, tensor, forward, 'bf16[6,2048,128]', 3145728, 3, 0]
    - [all_reduce, tensor, recompute, 'bf16[6,2048,128]', 3145728, 3, 0]
    - [all_to_all, expert, backward, 'bf16[98304,1024]', 201326592, 3, 0]
    - [all_to_all, expert, backward, 'bf16[98304,2048]', 402653184, 3, 0]
    - [all_to_all, expert, forward, 'bf16[98304,1024]', 201326592, 3, 0]
    - [all_to_all, expert, forward, 'bf16[98304,2048]', 402653184, 3, 0]
    - [all_to_all, expert, recompute, 'bf16[98304,1024]', 201326592, 3, 0]
    - [all_to_all, expert, recompute, 'bf16[98304,2048]', 402653184, 3, 0]
    - [reduce_scatter, expert, backward, 'bf16[128,1024]', 262144, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,2048,384]', 50331648, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,384,2048]', 50331648, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[16,128,2048]', 8388608, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2,128,2048]', 1048576, 6, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,16,128]', 8388608, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,75968]', 311164928, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[75968,2048]', 311164928, 1, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,2048]', 50331648, 7, 6]
    - [reduce_scatter, tensor, forward, 'bf16[393216,2048]', 1610612736, 3, 0]
    - [reduce_scatter, tensor, forward, 'bf16[6,2048,2048]', 50331648, 4, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[393216,2048]', 1610612736, 3, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[6,2048,2048]', 50331648, 3, 0]
  qwen3-moe-ring:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "expert"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-30b-a3b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "expert_dispatch": "gather"}}}'
    flags: model_name=qwen3-30b-a3b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=2 ici_expert_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_ring_of_experts=true use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, expert: 4}
    memory:
      argument_bytes: 3737822520
      temp_bytes: 11240897112
      at_peak: ['2 x bf16[6144,151936]', '1 x bf16[151936,6144]', '1 x bf16[3,2048,151936]', '1 x bf16[2048,151936]', '1 x bf16[3,3,2048,2048]', '1 x f32[3,2048,2048]', '1 x bf16[3,2048,2048]', '1 x bf16[6144,2048]', '2 x bf16[3,2048,1,128]', '1 x pred[196608]', '3 x f32[3,2048]', '1 x f32[3,2048,1]']
    collectives:
    - [all_gather, expert, backward, 'bf16[12,2048,2048]', 100663296, 3, 0]
    - [all_gather, expert, forward, 'bf16[12,2048,128]', 6291456, 3, 0]
    - [all_gather, expert, forward, 'bf16[12,2048,2048]', 100663296, 3, 0]
    - [all_gather, expert, recompute, 'bf16[12,2048,128]', 6291456, 3, 0]
    - [all_gather, expert, recompute, 'bf16[12,2048,2048]', 100663296, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[32,2048,768]', 100663296, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[32,768,2048]', 100663296, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,2048,768]', 100663296, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,768,2048]', 100663296, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[151936,2048]', 622329856, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,128]', 524288, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,151936]', 622329856, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,32,128]', 16777216, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,4,128]', 2097152, 6, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[32,128,2048]', 16777216, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,128]', 524288, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,32,128]', 16777216, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,4,128]', 2097152, 6, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[32,128,2048]', 16777216, 3, 0]
    - [reduce_scatter, expert, backward, 'bf16[12,2048,128]', 6291456, 3, 0]
    - [reduce_scatter, expert, backward, 'bf16[12,2048,2048]', 100663296, 3, 0]
    - [reduce_scatter, expert, forward, 'bf16[12,2048,2048]', 100663296, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,2048,768]', 100663296, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,768,2048]', 100663296, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[128,2048]', 524288, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[151936,2048]', 622329856, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,151936]', 622329856, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,32,128]', 16777216, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[32,128,2048]', 16777216, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[4,128,2048]', 2097152, 6, 0]
  context:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "context"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 8192, "per_device_batch": 0.75}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=2 ici_context_parallelism=4 allow_split_physical_axes=true per_device_batch_size=0.75 max_target_length=8192 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, context: 4}
    memory:
      argument_bytes: 2557985440
      temp_bytes: 10289873712
      at_peak: ['2 x bf16[6144,128256]', '1 x bf16[128256,6144]', '1 x bf16[3,2048,128256]', '1 x bf16[4096,128256]', '1 x bf16[3,3,2048,4096]', '1 x f32[3,2048,4096]', '1 x bf16[3,2048,4096]', '1 x bf16[6144,4096]', '2 x f32[3,2048,1,128]', '3 x f32[3,2048]', '2 x s32[4,2048]', '1 x f32[3,2048,1]']
    collectives:
    - [all_gather, context, forward, 'bf16[3,8192,8,128]', 50331648, 6, 0]
    - [all_gather, context, recompute, 'bf16[3,8192,8,128]', 50331648, 6, 0]
    - [all_gather, fsdp+context, backward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp+context, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [all_gather, fsdp+context, forward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_gather, fsdp+context, forward, 'bf16[4096,14336]', 117440512, 6, 0]
    - [all_gather, fsdp+context, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [reduce_scatter, context, backward, 'bf16[3,8,8192,128]', 50331648, 6, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[14336,4096]', 117440512, 6, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
  accumulation:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["data", "fsdp"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "accumulation_steps": 5}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_data_parallelism=2 ici_fsdp_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 gradient_accumulation_steps=5 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {data: 2, fsdp: 4}
    memory:
      argument_bytes: 5115912864
      temp_bytes: 13615573648
      at_peak: ['2 x f32[3,2048,128256]', '1 x bf16[6144,128256]', '1 x bf16[128256,4096]', '1 x bf16[4096,128256]', '1 x f32[1024,128256]', '1 x f32[128256,1024]', '2 x f32[3,1024,14336]', '1 x f32[3,14336,1024]', '1 x bf16[3,3,2048,4096]', '1 x f32[3,2048,4096]', '1 x bf16[3,2048,4096]', '1 x bf16[6144,4096]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[14336,4096]', 117440512, 15, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,14336]', 117440512, 15, 0]
    - [all_gather, fsdp, forward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[14336,4096]', 117440512, 15, 0]
    - [all_gather, fsdp, forward, 'bf16[32,128,4096]', 33554432, 15, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,14336]', 117440512, 30, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,32,128]', 33554432, 15, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,8,128]', 8388608, 30, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,128,4096]', 33554432, 15, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,14336]', 117440512, 15, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,32,128]', 33554432, 15, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,8,128]', 8388608, 30, 0]
    - [all_reduce, data, backward, 'bf16[1024,128256]', 262668288, 5, 0]
    - [all_reduce, data, backward, 'bf16[1024,14336]', 29360128, 15, 0]
    - [all_reduce, data, backward, 'bf16[1024,32,128]', 8388608, 15, 0]
    - [all_reduce, data, backward, 'bf16[128256,1024]', 262668288, 5, 0]
    - [all_reduce, data, backward, 'bf16[14336,1024]', 29360128, 30, 0]
    - [all_reduce, data, backward, 'bf16[32,128,1024]', 8388608, 15, 0]
    - [all_reduce, data, backward, 'bf16[8,128,1024]', 2097152, 30, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128256,4096]', 1050673152, 5, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[14336,4096]', 117440512, 30, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,128,4096]', 33554432, 15, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,128256]', 1050673152, 5, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,14336]', 117440512, 15, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,32,128]', 33554432, 15, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[8,128,4096]', 8388608, 30, 0]
  vocab-tiles:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "vocab_tiles": 4}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 num_vocab_tiling=4 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 8}
    memory:
      argument_bytes: 2557944480
      temp_bytes: 5405221952
      at_peak: ['2 x bf16[128256,4096]', '1 x bf16[6144,128256]', '1 x bf16[4096,128256]', '1 x f32[512,128256]', '1 x bf16[3,3,2048,4096]', '1 x bf16[512,128256]', '1 x bf16[4,1,1536,4096]', '1 x bf16[4,1536,4096]', '1 x bf16[1536,4096]', '1 x bf16[4096,1536]', '2 x f32[3,2048,1,128]', '2 x s32[4,1,1536]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,128256]', 1050673152, 0, 1]
    - [all_gather, fsdp, forward, 'bf16[4096,14336]', 117440512, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_to_all, fsdp, backward, 'bf16[4,1,1,1,1536,4096]', 50331648, 1, 0]
    - [all_to_all, fsdp, forward, 'bf16[4,1,1,1,1536,4096]', 50331648, 1, 0]
    - [permute, fsdp, backward, 'bf16[1,1,6144,4096]', 50331648, 1, 0]
    - [permute, fsdp, forward, 'bf16[4,1,1536,4096]', 50331648, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128256,4096]', 1050673152, 4, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[14336,4096]', 117440512, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
  zero1:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["data"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "shard_optimizer_over_data": true}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_data_parallelism=8 ici_fsdp_parallelism=1 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 shard_optimizer_over_data=true remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {data: 8}
    memory:
      argument_bytes: 8525189792
      temp_bytes: 9402643088
      at_peak: ['2 x bf16[6144,128256]', '1 x f32[3,2048,128256]', '1 x bf16[4096,128256]', '1 x bf16[3,3,2048,4096]', '1 x f32[3,2048,4096]', '1 x bf16[3,2048,4096]', '1 x bf16[6144,4096]', '2 x f32[3,2048,1,128]', '2 x f32[3,2048]', '1 x f32[3,2048,1]', '1 x bf16[4096]']
    collectives:
    - [all_gather, data, other, 'f32[128256,4096]', 2101346304, 1, 0]
    - [all_gather, data, other, 'f32[3,14336,4096]', 704643072, 1, 0]
    - [all_gather, data, other, 'f32[3,32,128,4096]', 201326592, 1, 0]
    - [all_gather, data, other, 'f32[3,4096,14336]', 704643072, 2, 0]
    - [all_gather, data, other, 'f32[3,4096,32,128]', 201326592, 1, 0]
    - [all_gather, data, other, 'f32[3,4096,8,128]', 50331648, 2, 0]
    - [all_gather, data, other, 'f32[4096,128256]', 2101346304, 1, 0]
    - [reduce_scatter, data, backward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [reduce_scatter, data, backward, 'bf16[14336,4096]', 117440512, 6, 0]
    - [reduce_scatter, data, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, data, backward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [reduce_scatter, data, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [reduce_scatter, data, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, data, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
  lora:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "lora": {"rank": 16}}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full weight_dtype=bfloat16 lora.enable_lora=true lora.lora_rank=16 use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 8}
    memory:
      argument_bytes: 450020000
      temp_bytes: 7612785552
      at_peak: ['1 x f32[3,2048,128256]', '1 x bf16[6144,128256]', '1 x bf16[4096,128256]', '1 x bf16[3,3,2048,4096]', '1 x f32[3,2048,4096]', '2 x f32[3,2048,1,128]', '2 x f32[3,2048]', '1 x f32[3,2048,1]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,14336]', 117440512, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_reduce, fsdp, backward, 'bf16[14336,16]', 458752, 6, 0]
    - [all_reduce, fsdp, backward, 'bf16[16,14336]', 458752, 3, 0]
    - [all_reduce, fsdp, backward, 'bf16[16,32,128]', 131072, 3, 0]
    - [all_reduce, fsdp, backward, 'bf16[16,4096]', 131072, 15, 0]
    - [all_reduce, fsdp, backward, 'bf16[32,128,16]', 131072, 3, 0]
    - [all_reduce, fsdp, backward, 'bf16[4096,16]', 131072, 6, 0]
  ulysses:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "context"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 8192, "per_device_batch": 0.75, "context_strategy": "ulysses"}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=2 ici_context_parallelism=4 allow_split_physical_axes=true per_device_batch_size=0.75 max_target_length=8192 remat_policy=full context_parallel_strategy=ulysses context_parallel_load_balance=false attention=flash use_tokamax_splash=true use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, context: 4}
    memory:
      argument_bytes: 2557985440
      temp_bytes: 10289948032
      at_peak: ['2 x bf16[6144,128256]', '1 x bf16[128256,6144]', '1 x bf16[3,2048,128256]', '1 x bf16[4096,128256]', '1 x bf16[3,3,2048,4096]', '1 x f32[3,2048,4096]', '1 x bf16[3,2048,4096]', '1 x bf16[6144,4096]', '2 x f32[3,2048,1,128]', '1 x s32[3,8192]', '3 x f32[3,2048]', '2 x s32[4,2048]']
    collectives:
    - [all_gather, fsdp+context, backward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp+context, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [all_gather, fsdp+context, forward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_gather, fsdp+context, forward, 'bf16[4096,14336]', 117440512, 6, 0]
    - [all_gather, fsdp+context, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_to_all, context, backward, 'bf16[4,3,2,2048,128]', 12582912, 6, 0]
    - [all_to_all, context, backward, 'bf16[4,3,8,2048,128]', 50331648, 6, 0]
    - [all_to_all, context, forward, 'bf16[4,3,2,2048,128]', 12582912, 6, 0]
    - [all_to_all, context, forward, 'bf16[4,3,8,2048,128]', 50331648, 6, 0]
    - [all_to_all, context, recompute, 'bf16[4,3,2,2048,128]', 12582912, 6, 0]
    - [all_to_all, context, recompute, 'bf16[4,3,8,2048,128]', 50331648, 6, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[14336,4096]', 117440512, 6, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
  deepseek-expert:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "expert"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "deepseek3-671b", "dimensions": {"layers": 5, "dense_layers": 2}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=deepseek3-671b base_num_decoder_layers=5 first_num_dense_layers=2 override_model_config=true ici_fsdp_parallelism=2 ici_expert_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, expert: 4}
    memory:
      argument_bytes: 56339126280
      temp_bytes: 46939166376
      at_peak: ['4 x f32[3,64,3584,2048]', '2 x f32[3,64,2048,3584]', '1 x bf16[129280,7168]', '1 x bf16[7168,129280]', '1 x bf16[6144,129280]', '1 x f32[129280,896]', '2 x f32[3,128,128,896]', '2 x f32[2,896,18432]', '1 x f32[2,18432,896]', '1 x f32[2,128,128,896]', '2 x f32[3,192,128,192]', '4 x f32[3,896,2048]']
    collectives:
    - [all_gather, fsdp, forward, 'bf16[64,2048,7168]', 1879048192, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[64,7168,2048]', 1879048192, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,256]', 3670016, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[64,2048,7168]', 1879048192, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[64,7168,2048]', 1879048192, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,256]', 3670016, 3, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[18432,7168]', 264241152, 2, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[2048,7168]', 29360128, 3, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[7168,18432]', 264241152, 2, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[7168,2048]', 29360128, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[128,128,7168]', 234881024, 5, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[129280,7168]', 1853358080, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[1536,128,192]', 75497472, 5, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[18432,7168]', 264241152, 2, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,7168]', 29360128, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[512,128,256]', 33554432, 5, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[7168,129280]', 1853358080, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[7168,1536]', 22020096, 5, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[7168,18432]', 264241152, 4, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[7168,2048]', 29360128, 6, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[7168,576]', 8257536, 5, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[128,128,7168]', 234881024, 5, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[1536,128,192]', 75497472, 5, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[512,128,256]', 33554432, 5, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[7168,1536]', 22020096, 5, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[7168,18432]', 264241152, 2, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[7168,2048]', 29360128, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[7168,576]', 8257536, 5, 0]
    - [all_reduce, expert, backward, 'bf16[256,3584]', 1835008, 3, 0]
    - [all_to_all, expert, backward, 'bf16[49152,7168]', 704643072, 6, 0]
    - [all_to_all, expert, forward, 'bf16[49152,7168]', 704643072, 6, 0]
    - [all_to_all, expert, recompute, 'bf16[49152,7168]', 704643072, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[256,7168]', 3670016, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[64,2048,7168]', 1879048192, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[64,7168,2048]', 1879048192, 6, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[128,192,1536]', 75497472, 5, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[128,256,512]', 33554432, 5, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[129280,7168]', 1853358080, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[1536,7168]', 22020096, 5, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[18432,7168]', 264241152, 4, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,7168]', 29360128, 6, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[576,7168]', 8257536, 5, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[7168,128,128]', 234881024, 5, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[7168,129280]', 1853358080, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[7168,18432]', 264241152, 2, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[7168,2048]', 29360128, 3, 0]
  deepseek-mtp:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "deepseek3-671b", "dimensions": {"layers": 5, "dense_layers": 2, "mtp_layers": 1}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=deepseek3-671b base_num_decoder_layers=5 mtp_num_layers=1 first_num_dense_layers=2 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 8}
    memory:
      argument_bytes: 73729770684
      temp_bytes: 95336133608
      at_peak: ['4 x bf16[256,7168,2048]', '2 x bf16[256,2048,7168]', '1 x f32[256,7168,2048]', '2 x f32[3,256,896,2048]', '4 x bf16[6144,129280]', '1 x f32[3,256,2048,896]', '2 x bf16[129280,7168]', '2 x bf16[49152,7168]', '8 x bf16[3,2048,7168]', '3 x bf16[49152,2048]', '2 x bf16[3,128,2048,192]', '3 x f32[3,2048,7168]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[18432,7168]', 264241152, 2, 0]
    - [all_gather, fsdp, backward, 'bf16[2048,7168]', 29360128, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[7168,18432]', 264241152, 2, 0]
    - [all_gather, fsdp, backward, 'bf16[7168,2048]', 29360128, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[128,128,7168]', 234881024, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[129280,7168]', 1853358080, 1, 1]
    - [all_gather, fsdp, forward, 'bf16[14336,7168]', 205520896, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[1536,128,192]', 75497472, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[18432,7168]', 264241152, 2, 0]
    - [all_gather, fsdp, forward, 'bf16[2048,7168]', 29360128, 4, 0]
    - [all_gather, fsdp, forward, 'bf16[256,2048,7168]', 7516192768, 4, 0]
    - [all_gather, fsdp, forward, 'bf16[256,7168,2048]', 7516192768, 8, 0]
    - [all_gather, fsdp, forward, 'bf16[512,128,256]', 33554432, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,129280]', 1853358080, 1, 1]
    - [all_gather, fsdp, forward, 'bf16[7168,1536]', 22020096, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,18432]', 264241152, 4, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,2048]', 29360128, 8, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,256]', 3670016, 4, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,576]', 8257536, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[128,128,7168]', 234881024, 5, 0]
    - [all_gather, fsdp, recompute, 'bf16[1536,128,192]', 75497472, 5, 0]
    - [all_gather, fsdp, recompute, 'bf16[256,2048,7168]', 7516192768, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[256,7168,2048]', 7516192768, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[512,128,256]', 33554432, 5, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,1536]', 22020096, 5, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,18432]', 264241152, 2, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,2048]', 29360128, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,256]', 3670016, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,576]', 8257536, 5, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128,192,1536]', 75497472, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128,256,512]', 33554432, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[129280,7168]', 1853358080, 2, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1536,7168]', 22020096, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[18432,7168]', 264241152, 4, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[2048,7168]', 29360128, 8, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[256,2048,7168]', 7516192768, 4, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[256,7168,2048]', 7516192768, 8, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[256,7168]', 3670016, 4, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[576,7168]', 8257536, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,128,128]', 234881024, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,129280]', 1853358080, 2, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,14336]', 205520896, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,18432]', 264241152, 2, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,2048]', 29360128, 4, 0]
  fsdp-transpose:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "fsdp_transpose"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=4 ici_fsdp_transpose_parallelism=2 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, fsdp_transpose: 2}
    memory:
      argument_bytes: 2557944480
      temp_bytes: 9402729104
      at_peak: ['2 x bf16[6144,128256]', '1 x f32[3,2048,128256]', '1 x bf16[4096,128256]', '1 x bf16[3,3,2048,4096]', '1 x f32[3,2048,4096]', '1 x bf16[3,2048,4096]', '1 x bf16[6144,4096]', '2 x f32[3,2048,1,128]', '2 x f32[3,2048]', '1 x f32[3,2048,1]', '1 x bf16[4096]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[7168,4096]', 58720256, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,14336]', 117440512, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,4096]', 58720256, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_gather, fsdp+fsdp_transpose, forward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [all_gather, fsdp+fsdp_transpose, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+fsdp_transpose, forward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_gather, fsdp+fsdp_transpose, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+fsdp_transpose, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp+fsdp_transpose, recompute, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+fsdp_transpose, recompute, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+fsdp_transpose, recompute, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp_transpose, backward, 'bf16[1024,14336]', 29360128, 3, 0]
    - [all_gather, fsdp_transpose, backward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp_transpose, forward, 'bf16[1024,14336]', 29360128, 6, 0]
    - [all_gather, fsdp_transpose, forward, 'bf16[14336,4096]', 117440512, 3, 0]
    - [all_gather, fsdp_transpose, recompute, 'bf16[1024,14336]', 29360128, 3, 0]
    - [all_reduce, fsdp, backward, 'bf16[14336,4096]', 117440512, 6, 0]
    - [all_reduce, fsdp_transpose, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
    - [reduce_scatter, fsdp_transpose, backward, 'bf16[14336,4096]', 117440512, 6, 0]
  pipeline:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["stage", "fsdp"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 4}, "sequence_length": 2048, "per_device_batch": 3, "microbatches": 6}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=4 override_model_config=true ici_pipeline_parallelism=2 ici_fsdp_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full num_layers_per_pipeline_stage=2 num_pipeline_repeats=1 num_pipeline_microbatches=6 sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {stage: 2, fsdp: 4}
    memory:
      argument_bytes: 4461011676
      temp_bytes: 8238475208
      at_peak: ['1 x bf16[128256,6144]', '1 x bf16[3,2048,128256]', '1 x bf16[6144,128256]', '1 x bf16[4096,128256]', '2 x bf16[7,1,1,2048,4096]', '4 x bf16[1,1024,14336]', '1 x f32[3,2048,4096]', '2 x bf16[1,14336,1024]', '1 x bf16[3,2048,4096]', '1 x bf16[6144,4096]', '2 x bf16[1,1024,32,128]', '2 x bf16[1,32,128,1024]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[1,14336,4096]', 117440512, 0, 2]
    - [all_gather, fsdp, backward, 'bf16[1,4096,14336]', 117440512, 0, 1]
    - [all_gather, fsdp, backward, 'bf16[12,2048,4096]', 201326592, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[1,14336,4096]', 117440512, 2, 0]
    - [all_gather, fsdp, forward, 'bf16[1,3,4,2048,4096]', 201326592, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[1,32,128,4096]', 33554432, 2, 0]
    - [all_gather, fsdp, forward, 'bf16[1,4096,14336]', 117440512, 4, 0]
    - [all_gather, fsdp, forward, 'bf16[1,4096,32,128]', 33554432, 2, 0]
    - [all_gather, fsdp, forward, 'bf16[1,4096,8,128]', 8388608, 4, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_gather, fsdp, recompute, 'bf16[1,32,128,4096]', 33554432, 0, 2]
    - [all_gather, fsdp, recompute, 'bf16[1,4096,14336]', 117440512, 0, 3]
    - [all_gather, fsdp, recompute, 'bf16[1,4096,32,128]', 33554432, 0, 2]
    - [all_gather, fsdp, recompute, 'bf16[1,4096,8,128]', 8388608, 0, 4]
    - [all_reduce, stage, backward, 'bf16[128256,1024]', 262668288, 2, 0]
    - [all_to_all, fsdp, backward, 'bf16[4,1,3,1,2048,1,1024]', 50331648, 1, 0]
    - [all_to_all, fsdp, forward, 'bf16[4,1,3,1,1,2048,1024]', 50331648, 1, 0]
    - [permute, stage, backward, 'bf16[1,1,2048,4096]', 16777216, 14, 0]
    - [permute, stage, forward, 'bf16[1,1,2048,4096]', 16777216, 14, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,14336,4096]', 117440512, 28, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,32,128,4096]', 33554432, 14, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,4096,14336]', 117440512, 14, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,4096,32,128]', 33554432, 14, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,8,128,4096]', 8388608, 28, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128256,4096]', 1050673152, 1, 0]
  tensor-minimal:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "tensor"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "remat": "minimal"}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=2 ici_tensor_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=minimal use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, tensor: 4}
    memory:
      argument_bytes: 2558055072
      temp_bytes: 10025143040
      at_peak: ['2 x bf16[24576,32064]', '1 x f32[12,2048,32064]', '1 x bf16[12,2048,32064]', '2 x bf16[3,12,2048,3584]', '2 x bf16[3,12,2048,1024]', '1 x bf16[24576,4096]', '1 x bf16[3,12,2048,8,128]', '1 x bf16[2048,32064]', '2 x bf16[12,2048,1024]', '1 x f32[12,2048,1024]', '2 x bf16[3,12,2048,2,128]', '2 x f32[12,2048,1,128]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[3584,4096]', 29360128, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,2,128]', 2097152, 6, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,32064]', 262668288, 0, 1]
    - [all_gather, fsdp, backward, 'bf16[4096,3584]', 29360128, 6, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,8,128]', 8388608, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[8,128,4096]', 8388608, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[32064,4096]', 262668288, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[3584,4096]', 29360128, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,2,128]', 2097152, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,32064]', 262668288, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,3584]', 29360128, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,8,128]', 8388608, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[8,128,4096]', 8388608, 3, 0]
    - [all_gather, tensor, backward, 'bf16[12,2048,4096]', 201326592, 13, 9]
    - [all_gather, tensor, forward, 'bf16[12,2048,4096]', 201326592, 7, 3]
    - [reduce_scatter, fsdp, backward, 'bf16[2,128,4096]', 2097152, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32064,4096]', 262668288, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[3584,4096]', 29360128, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,32064]', 262668288, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,3584]', 29360128, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,8,128]', 8388608, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[8,128,4096]', 8388608, 3, 0]
    - [reduce_scatter, tensor, backward, 'bf16[12,2048,4096]', 201326592, 7, 9]
    - [reduce_scatter, tensor, forward, 'bf16[12,2048,4096]', 201326592, 7, 0]
  qwen3-moe-fsdp:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-30b-a3b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=qwen3-30b-a3b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 8}
    memory:
      argument_bytes: 3737822520
      temp_bytes: 10762167336
      at_peak: ['2 x bf16[6144,151936]', '1 x bf16[151936,6144]', '1 x bf16[3,2048,151936]', '1 x bf16[2048,151936]', '1 x bf16[3,3,2048,2048]', '1 x f32[3,2048,2048]', '1 x bf16[3,2048,2048]', '1 x bf16[6144,2048]', '2 x bf16[3,2048,1,128]', '3 x f32[3,2048]', '1 x f32[3,2048,1]', '1 x bf16[2048]']
    collectives:
    - [all_gather, fsdp, forward, 'bf16[128,2048,768]', 402653184, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[128,768,2048]', 402653184, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[151936,2048]', 622329856, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[2048,128]', 524288, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[2048,151936]', 622329856, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[2048,32,128]', 16777216, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[2048,4,128]', 2097152, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[32,128,2048]', 16777216, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[128,2048,768]', 402653184, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[128,768,2048]', 402653184, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[2048,128]', 524288, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[2048,32,128]', 16777216, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[2048,4,128]', 2097152, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,128,2048]', 16777216, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128,2048,768]', 402653184, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128,2048]', 524288, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128,768,2048]', 402653184, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[151936,2048]', 622329856, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[2048,151936]', 622329856, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[2048,32,128]', 16777216, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,128,2048]', 16777216, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4,128,2048]', 2097152, 6, 0]
  data:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["data"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_data_parallelism=8 ici_fsdp_parallelism=1 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {data: 8}
    memory:
      argument_bytes: 20460282528
      temp_bytes: 13444989560
      at_peak: ['1 x f32[128256,4096]', '1 x f32[4096,128256]', '1 x bf16[6144,128256]', '2 x f32[3,4096,14336]', '1 x bf16[128256,4096]', '1 x bf16[4096,128256]', '1 x f32[3,14336,4096]', '1 x f32[3,32,128,4096]', '1 x f32[3,4096,32,128]', '2 x f32[3,4096,8,128]', '2 x f32[3,4096]', '2 x f32[3,2048]']
    collectives:
    - [all_reduce, data, backward, 'bf16[128256,4096]', 1050673152, 1, 0]
    - [all_reduce, data, backward, 'bf16[14336,4096]', 117440512, 6, 0]
    - [all_reduce, data, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_reduce, data, backward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_reduce, data, backward, 'bf16[4096,14336]', 117440512, 3, 0]
    - [all_reduce, data, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_reduce, data, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
  tensor-save-dot:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "tensor"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "remat": "save_dot_except_mlp"}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=4 ici_tensor_parallelism=2 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=save_dot_except_mlp use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, tensor: 2}
    memory:
      argument_bytes: 2557895328
      temp_bytes: 9279312624
      at_peak: ['2 x bf16[12288,64128]', '1 x bf16[6,2048,64128]', '1 x bf16[64128,12288]', '2 x bf16[3,6,2048,2048]', '1 x bf16[3,6,2048,16,128]', '1 x bf16[1024,64128]', '2 x bf16[6,2048,2048]', '1 x bf16[12288,4096]', '1 x f32[6,2048,2048]', '2 x bf16[3,6,2048,4,128]', '2 x f32[6,2048,1,128]', '3 x f32[6,2048]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[16,128,4096]', 16777216, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,16,128]', 16777216, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,4,128]', 4194304, 6, 0]
    - [all_gather, fsdp, backward, 'bf16[4096,64128]', 525336576, 0, 1]
    - [all_gather, fsdp, backward, 'bf16[4096,7168]', 58720256, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[7168,4096]', 58720256, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[16,128,4096]', 16777216, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,16,128]', 16777216, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,4,128]', 4194304, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,64128]', 525336576, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,7168]', 58720256, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[64128,4096]', 525336576, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,4096]', 58720256, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,7168]', 58720256, 3, 0]
    - [all_gather, tensor, backward, 'bf16[6,2048,4096]', 100663296, 10, 12]
    - [all_gather, tensor, forward, 'bf16[6,2048,4096]', 100663296, 7, 3]
    - [all_gather, tensor, recompute, 'bf16[6,2048,4096]', 100663296, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[16,128,4096]', 16777216, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4,128,4096]', 4194304, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,16,128]', 16777216, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,64128]', 525336576, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,7168]', 58720256, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[64128,4096]', 525336576, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,4096]', 58720256, 6, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,4096]', 100663296, 7, 9]
    - [reduce_scatter, tensor, forward, 'bf16[6,2048,4096]', 100663296, 7, 0]
  mixtral-capacity:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "expert"], "ici": [2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "mixtral-8x7b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "capacity_factor": 1.25}}}'
    flags: model_name=mixtral-8x7b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=2 ici_expert_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full sparse_matmul=false capacity_factor=1.25 moe_dispatch_no_expert_sharding=true use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, expert: 4}
    memory:
      argument_bytes: 6924362220
      temp_bytes: 8643220744
      at_peak: ['2 x f32[3,2,2048,14336]', '1 x bf16[8,14336,4096]', '2 x bf16[2,12,640,14336]', '2 x bf16[2,7680,14336]', '2 x bf16[6144,32000]', '1 x f32[3,2,14336,2048]', '2 x bf16[2,4096,14336]', '1 x bf16[8,1920,14336]', '1 x bf16[3,2048,32000]', '5 x bf16[6144,4096]', '1 x bf16[2,14336,4096]', '4 x bf16[3,2048,4096]']
    collectives:
    - [all_gather, expert, forward, 'bf16[8,14336,4096]', 939524096, 3, 0]
    - [all_gather, expert, recompute, 'bf16[8,14336,4096]', 939524096, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[2,24,640,14336]', 880803840, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[2,14336,4096]', 234881024, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[2,4096,14336]', 234881024, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[2,14336,4096]', 234881024, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[2,4096,14336]', 234881024, 6, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[24,2048,8]', 786432, 3, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[8,24,640,4096]', 1006632960, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[24,2048,8]', 786432, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[32000,4096]', 262144000, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[4096,32000]', 262144000, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp+expert, forward, 's32[24,2048,2,3]', 1179648, 3, 0]
    - [all_gather, fsdp+expert, forward, 'u32[24,2048,2]', 393216, 1, 0]
    - [all_gather, fsdp+expert, forward, 'u32[24,2048,8]', 1572864, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[24,2048,8]', 786432, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp+expert, recompute, 's32[24,2048,2,3]', 1179648, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'u32[24,2048,2]', 393216, 0, 1]
    - [all_to_all, expert, backward, 'bf16[4,1,1,3,2,640,4096]', 125829120, 3, 0]
    - [all_to_all, expert, backward, 'bf16[4,1,2,1,3,640,4096]', 125829120, 3, 0]
    - [all_to_all, expert, forward, 'bf16[4,1,3,1,2,640,4096]', 125829120, 3, 0]
    - [all_to_all, expert, forward, 'bf16[4,2,1,1,3,640,14336]', 440401920, 3, 0]
    - [all_to_all, expert, recompute, 'bf16[4,1,3,1,2,640,4096]', 125829120, 3, 0]
    - [all_to_all, expert, recompute, 'bf16[4,2,1,1,3,640,14336]', 440401920, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[2,14336,4096]', 234881024, 6, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[32000,4096]', 262144000, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[4096,32000]', 262144000, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
    - [reduce_scatter, fsdp+expert, forward, 'bf16[24,2048,8]', 786432, 3, 0]
    - [reduce_scatter, fsdp+expert, recompute, 'bf16[24,2048,8]', 786432, 3, 0]
  qwen3-moe-tensor:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "tensor"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-30b-a3b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=qwen3-30b-a3b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=4 ici_tensor_parallelism=2 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, tensor: 2}
    memory:
      argument_bytes: 3739034424
      temp_bytes: 9906557416
      at_peak: ['2 x bf16[12288,75968]', '1 x bf16[6,2048,75968]', '1 x bf16[75968,12288]', '1 x bf16[512,75968]', '1 x bf16[3,6,2048,1024]', '2 x bf16[6,2048,1024]', '1 x bf16[12288,2048]', '1 x f32[6,2048,1024]', '2 x bf16[6,2048,1,128]', '3 x f32[6,2048]', '1 x f32[6,2048,1]', '1 x bf16[1024]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[2048,75968]', 311164928, 0, 1]
    - [all_gather, fsdp, forward, 'bf16[128,2048,384]', 201326592, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[128,384,2048]', 201326592, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[16,128,2048]', 8388608, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[2048,128]', 524288, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[2048,16,128]', 8388608, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[2048,2,128]', 1048576, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[2048,75968]', 311164928, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[75968,2048]', 311164928, 1, 0]
    - [all_gather, fsdp, recompute, 'bf16[128,2048,384]', 201326592, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[128,384,2048]', 201326592, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[16,128,2048]', 8388608, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[2048,128]', 524288, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[2048,16,128]', 8388608, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[2048,2,128]', 1048576, 6, 0]
    - [all_gather, tensor, backward, 'bf16[6,2048,2048]', 50331648, 4, 9]
    - [all_gather, tensor, backward, 'bf16[98304,2048]', 402653184, 3, 0]
    - [all_gather, tensor, forward, 'bf16[6,2048,2048]', 50331648, 7, 3]
    - [all_gather, tensor, recompute, 'bf16[6,2048,2048]', 50331648, 6, 3]
    - [all_reduce, tensor, backward, 'bf16[6,2048,128]', 3145728, 3, 0]
    - [all_reduce, tensor, forward, 'bf16[6,2048,128]', 3145728, 3, 0]
    - [all_reduce, tensor, recompute, 'bf16[6,2048,128]', 3145728, 3, 0]
    - [permute, fsdp+tensor, backward, 'bf16[128,512]', 131072, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128,1024]', 262144, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128,2048,384]', 201326592, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128,384,2048]', 201326592, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[16,128,2048]', 8388608, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[2,128,2048]', 1048576, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[2048,16,128]', 8388608, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[2048,75968]', 311164928, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[75968,2048]', 311164928, 1, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,2048]', 50331648, 7, 6]
    - [reduce_scatter, tensor, forward, 'bf16[6,2048,2048]', 50331648, 4, 0]
    - [reduce_scatter, tensor, forward, 'bf16[98304,2048]', 402653184, 3, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[6,2048,2048]', 50331648, 3, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[98304,2048]', 402653184, 3, 0]
  gpt-oss-expert:
    scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["data", "fsdp", "expert"], "ici": [2, 2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "gpt-oss-20b", "dimensions": {"layers": 4}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=gpt-oss-20b base_num_decoder_layers=4 override_model_config=true ici_data_parallelism=2 ici_fsdp_parallelism=2 ici_expert_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {data: 2, fsdp: 2, expert: 4}
    memory:
      argument_bytes: 6678799980
      temp_bytes: 23815050960
      at_peak: ['19 x bf16[98304,2880]', '2 x bf16[6144,201088]', '5 x bf16[98304,1,2880]', '4 x f32[2,8,1440,2880]', '2 x f32[2,8,2880,1440]', '2 x f32[3,64,2048,128]', '3 x bf16[8,2880,2880]', '4 x f32[3,2048,2880]', '1 x f32[6144,4,2880]', '6 x bf16[3,2048,2880]', '6 x bf16[6144,2880]', '4 x bf16[3,64,2048,64]']
    collectives:
    - [all_gather, fsdp, forward, 'bf16[8,2880,2880]', 132710400, 12, 0]
    - [all_gather, fsdp, recompute, 'bf16[8,2880,2880]', 132710400, 12, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[201088,2880]', 1158266880, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2880,201088]', 1158266880, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2880,32]', 184320, 4, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2880,64,64]', 23592960, 4, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2880,8,64]', 2949120, 8, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[64,64,2880]', 23592960, 4, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2880,32]', 184320, 4, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2880,64,64]', 23592960, 4, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2880,8,64]', 2949120, 8, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[64,64,2880]', 23592960, 4, 0]
    - [all_reduce, data, backward, 'bf16[201088,360]', 144783360, 1, 0]
    - [all_reduce, data, backward, 'bf16[33177600]', 66355200, 12, 0]
    - [all_reduce, data, backward, 'bf16[360,201088]', 144783360, 1, 0]
    - [all_reduce, data, backward, 'bf16[360,64,64]', 2949120, 4, 0]
    - [all_reduce, data, backward, 'bf16[64,64,360]', 2949120, 4, 0]
    - [all_reduce, data, backward, 'bf16[8,64,360]', 368640, 8, 0]
    - [all_to_all, expert, backward, 'bf16[24576,2880]', 141557760, 8, 0]
    - [all_to_all, expert, forward, 'bf16[24576,2880]', 141557760, 8, 0]
    - [all_to_all, expert, recompute, 'bf16[24576,2880]', 141557760, 8, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[8,2880,2880]', 132710400, 12, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[201088,2880]', 1158266880, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2880,201088]', 1158266880, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2880,64,64]', 23592960, 4, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[32,2880]', 184320, 4, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[64,64,2880]', 23592960, 4, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[8,64,2880]', 2949120, 8, 0]
  gemma2-tied:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "tensor"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "gemma2-9b", "dimensions": {"layers": 4}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=gemma2-9b base_num_decoder_layers=2 override_model_config=true ici_fsdp_parallelism=4 ici_tensor_parallelism=2 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, tensor: 2}
    memory:
      argument_bytes: 2566641252
      temp_bytes: 16331149944
      at_peak: ['2 x bf16[12288,128064]', '1 x bf16[128064,12288]', '1 x bf16[6,2048,128064]', '1 x bf16[896,128064]', '2 x bf16[6,2048,1792]', '1 x bf16[12288,3584]', '1 x bf16[2,6,2048,1792]', '1 x f32[6,2048,1792]', '2 x bf16[6,2048,1,256]', '3 x f32[6,2048]', '1 x f32[6,2048,1]', '1 x bf16[1792]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[3584,128064]', 917962752, 0, 1]
    - [all_gather, fsdp, forward, 'bf16[128064,3584]', 917962752, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[3584,128064]', 917962752, 0, 1]
    - [all_gather, fsdp, forward, 'bf16[3584,4,256]', 7340032, 8, 0]
    - [all_gather, fsdp, forward, 'bf16[3584,7168]', 51380224, 8, 0]
    - [all_gather, fsdp, forward, 'bf16[3584,8,256]', 14680064, 4, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,3584]', 51380224, 4, 0]
    - [all_gather, fsdp, forward, 'bf16[8,256,3584]', 14680064, 4, 0]
    - [all_gather, fsdp, recompute, 'bf16[3584,4,256]', 7340032, 8, 0]
    - [all_gather, fsdp, recompute, 'bf16[3584,7168]', 51380224, 8, 0]
    - [all_gather, fsdp, recompute, 'bf16[3584,8,256]', 14680064, 4, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,3584]', 51380224, 4, 0]
    - [all_gather, fsdp, recompute, 'bf16[8,256,3584]', 14680064, 4, 0]
    - [all_gather, tensor, backward, 'bf16[6,2048,3584]', 88080384, 9, 20]
    - [all_gather, tensor, forward, 'bf16[6,2048,3584]', 88080384, 9, 4]
    - [all_gather, tensor, recompute, 'bf16[6,2048,3584]', 88080384, 8, 4]
    - [reduce_scatter, fsdp, backward, 'bf16[128064,3584]', 917962752, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[3584,128064]', 917962752, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[3584,7168]', 51380224, 4, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[3584,8,256]', 14680064, 4, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4,256,3584]', 7340032, 8, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,3584]', 51380224, 8, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[8,256,3584]', 14680064, 4, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,3584]', 88080384, 9, 12]
    - [reduce_scatter, tensor, forward, 'bf16[6,2048,3584]', 88080384, 9, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[6,2048,3584]', 88080384, 8, 0]
  zero1-accumulation:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["data"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "shard_optimizer_over_data": true, "accumulation_steps": 5}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=3 override_model_config=true ici_data_parallelism=8 ici_fsdp_parallelism=1 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 gradient_accumulation_steps=5 shard_optimizer_over_data=true remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {data: 8}
    memory:
      argument_bytes: 8525681312
      temp_bytes: 16629172864
      at_peak: ['2 x f32[3,2048,128256]', '2 x bf16[128256,4096]', '2 x bf16[4096,128256]', '1 x bf16[6144,128256]', '4 x bf16[3,4096,14336]', '2 x bf16[3,14336,4096]', '2 x bf16[3,32,128,4096]', '2 x bf16[3,4096,32,128]', '1 x bf16[3,3,2048,4096]', '4 x bf16[3,4096,8,128]', '1 x f32[3,2048,4096]', '1 x bf16[3,2048,4096]']
    collectives:
    - [all_gather, data, other, 'f32[128256,4096]', 2101346304, 1, 0]
    - [all_gather, data, other, 'f32[3,14336,4096]', 704643072, 1, 0]
    - [all_gather, data, other, 'f32[3,32,128,4096]', 201326592, 1, 0]
    - [all_gather, data, other, 'f32[3,4096,14336]', 704643072, 2, 0]
    - [all_gather, data, other, 'f32[3,4096,32,128]', 201326592, 1, 0]
    - [all_gather, data, other, 'f32[3,4096,8,128]', 50331648, 2, 0]
    - [all_gather, data, other, 'f32[4096,128256]', 2101346304, 1, 0]
    - [all_reduce, data, backward, 'bf16[128256,4096]', 1050673152, 5, 0]
    - [all_reduce, data, backward, 'bf16[14336,4096]', 117440512, 30, 0]
    - [all_reduce, data, backward, 'bf16[32,128,4096]', 33554432, 15, 0]
    - [all_reduce, data, backward, 'bf16[4096,128256]', 1050673152, 5, 0]
    - [all_reduce, data, backward, 'bf16[4096,14336]', 117440512, 15, 0]
    - [all_reduce, data, backward, 'bf16[4096,32,128]', 33554432, 15, 0]
    - [all_reduce, data, backward, 'bf16[8,128,4096]', 8388608, 30, 0]
  qwen3-moe-ring-tensor:
    scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["fsdp", "tensor", "expert"], "ici": [2, 2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-30b-a3b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "expert_dispatch": "gather"}}}'
    flags: model_name=qwen3-30b-a3b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=2 ici_tensor_parallelism=2 ici_expert_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_ring_of_experts=true use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, tensor: 2, expert: 4}
    memory:
      argument_bytes: 1869685560
      temp_bytes: 13724961728
      at_peak: ['4 x bf16[393216,2048]', '2 x bf16[12288,75968]', '5 x bf16[393216,384]', '1 x bf16[75968,2048]', '2 x f32[3,32,1024,384]', '1 x f32[3,32,384,1024]', '4 x bf16[6,2048,1024]', '2 x bf16[6,16,2048,128]', '2 x f32[6,2048,1024]', '1 x bf16[24,2048,1024]', '1 x f32[6,16,2048,128]', '1 x f32[6,2048,16,128]']
    collectives:
    - [all_gather, expert, backward, 'bf16[24,2048,1024]', 100663296, 3, 0]
    - [all_gather, expert, forward, 'bf16[24,2048,128]', 12582912, 3, 0]
    - [all_gather, expert, forward, 'bf16[24,2048,2048]', 201326592, 3, 0]
    - [all_gather, expert, recompute, 'bf16[24,2048,128]', 12582912, 3, 0]
    - [all_gather, expert, recompute, 'bf16[24,2048,2048]', 201326592, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[32,2048,384]', 50331648, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[32,384,2048]', 50331648, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,2048,384]', 50331648, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,384,2048]', 50331648, 3, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[2048,75968]', 311164928, 0, 1]
    - [all_gather, fsdp+expert, forward, 'bf16[16,128,2048]', 8388608, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,128]', 524288, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,16,128]', 8388608, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,2,128]', 1048576, 6, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,75968]', 311164928, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[75968,2048]', 311164928, 1, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[16,128,2048]', 8388608, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,128]', 524288, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,16,128]', 8388608, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,2,128]', 1048576, 6, 0]
    - [all_gather, tensor, backward, 'bf16[393216,2048]', 1610612736, 3, 0]
    - [all_gather, tensor, backward, 'bf16[6,2048,2048]', 50331648, 4, 9]
    - [all_gather, tensor, forward, 'bf16[6,2048,2048]', 50331648, 7, 3]
    - [all_gather, tensor, recompute, 'bf16[6,2048,2048]', 50331648, 6, 3]
    - [all_reduce, tensor, backward, 'bf16[6,2048,128]', 3145728, 3, 0]
    - [all_reduce, tensor, forward, 'bf16[6,2048,128]', 3145728, 3, 0]
    - [all_reduce, tensor, recompute, 'bf16[6,2048,128]', 3145728, 3, 0]
    - [reduce_scatter, expert, backward, 'bf16[128,1024]', 262144, 3, 0]
    - [reduce_scatter, expert, backward, 'bf16[24,2048,128]', 12582912, 3, 0]
    - [reduce_scatter, expert, backward, 'bf16[24,2048,2048]', 201326592, 3, 0]
    - [reduce_scatter, expert, forward, 'bf16[24,2048,1024]', 100663296, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,2048,384]', 50331648, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,384,2048]', 50331648, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[16,128,2048]', 8388608, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2,128,2048]', 1048576, 6, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,16,128]', 8388608, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,75968]', 311164928, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[75968,2048]', 311164928, 1, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,2048]', 50331648, 7, 6]
    - [reduce_scatter, tensor, forward, 'bf16[393216,2048]', 1610612736, 3, 0]
    - [reduce_scatter, tensor, forward, 'bf16[6,2048,2048]', 50331648, 4, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[393216,2048]', 1610612736, 3, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[6,2048,2048]', 50331648, 3, 0]
  deepseek-tensor:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "tensor"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "deepseek3-671b", "dimensions": {"layers": 5, "dense_layers": 2}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=deepseek3-671b base_num_decoder_layers=5 first_num_dense_layers=2 override_model_config=true ici_fsdp_parallelism=4 ici_tensor_parallelism=2 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, tensor: 2}
    memory:
      argument_bytes: 56435740680
      temp_bytes: 49094968152
      at_peak: ['4 x f32[3,256,1792,1024]', '2 x f32[3,256,1024,1792]', '1 x bf16[12288,64640]', '1 x bf16[64640,7168]', '1 x bf16[7168,64640]', '1 x f32[64640,1792]', '2 x f32[3,64,128,1792]', '2 x f32[2,1792,9216]', '1 x f32[2,9216,1792]', '1 x f32[2,64,128,1792]', '2 x f32[3,384,64,192]', '4 x f32[3,1792,768]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[1024,7168]', 14680064, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[1536,64,192]', 37748736, 0, 5]
    - [all_gather, fsdp, backward, 'bf16[512,64,256]', 16777216, 0, 5]
    - [all_gather, fsdp, backward, 'bf16[7168,1024]', 14680064, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[7168,64640]', 926679040, 0, 1]
    - [all_gather, fsdp, backward, 'bf16[7168,9216]', 132120576, 2, 0]
    - [all_gather, fsdp, backward, 'bf16[9216,7168]', 132120576, 2, 0]
    - [all_gather, fsdp, forward, 'bf16[1024,7168]', 14680064, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[1536,64,192]', 37748736, 5, 0]
    - [all_gather, fsdp, forward, 'bf16[256,1024,7168]', 3758096384, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[256,7168,1024]', 3758096384, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[512,64,256]', 16777216, 5, 0]
    - [all_gather, fsdp, forward, 'bf16[64,128,7168]', 117440512, 5, 0]
    - [all_gather, fsdp, forward, 'bf16[64640,7168]', 926679040, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,1024]', 14680064, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,256]', 3670016, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,288]', 4128768, 5, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,64640]', 926679040, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,768]', 11010048, 5, 0]
    - [all_gather, fsdp, forward, 'bf16[7168,9216]', 132120576, 4, 0]
    - [all_gather, fsdp, forward, 'bf16[9216,7168]', 132120576, 2, 0]
    - [all_gather, fsdp, recompute, 'bf16[1536,64,192]', 37748736, 5, 0]
    - [all_gather, fsdp, recompute, 'bf16[256,1024,7168]', 3758096384, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[256,7168,1024]', 3758096384, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[512,64,256]', 16777216, 5, 0]
    - [all_gather, fsdp, recompute, 'bf16[64,128,7168]', 117440512, 5, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,1024]', 14680064, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,256]', 3670016, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,288]', 4128768, 5, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,768]', 11010048, 5, 0]
    - [all_gather, fsdp, recompute, 'bf16[7168,9216]', 132120576, 2, 0]
    - [all_gather, tensor, backward, 'bf16[6,2048,7168]', 176160768, 11, 22]
    - [all_gather, tensor, backward, 'bf16[98304,7168]', 1409286144, 3, 0]
    - [all_gather, tensor, forward, 'bf16[6,2048,1536]', 37748736, 5, 0]
    - [all_gather, tensor, forward, 'bf16[6,2048,512]', 12582912, 5, 0]
    - [all_gather, tensor, forward, 'bf16[6,2048,64]', 1572864, 5, 0]
    - [all_gather, tensor, forward, 'bf16[6,2048,7168]', 176160768, 11, 8]
    - [all_gather, tensor, other, 'f32[2,1792,1536]', 22020096, 3, 0]
    - [all_gather, tensor, other, 'f32[2,1792,576]', 8257536, 3, 0]
    - [all_gather, tensor, other, 'f32[3,1792,1536]', 33030144, 3, 0]
    - [all_gather, tensor, other, 'f32[3,1792,576]', 12386304, 3, 0]
    - [all_gather, tensor, recompute, 'bf16[6,2048,1536]', 37748736, 5, 0]
    - [all_gather, tensor, recompute, 'bf16[6,2048,512]', 12582912, 5, 0]
    - [all_gather, tensor, recompute, 'bf16[6,2048,64]', 1572864, 5, 0]
    - [all_gather, tensor, recompute, 'bf16[6,2048,7168]', 176160768, 10, 8]
    - [all_reduce, tensor, backward, 'bf16[6,2048,256]', 6291456, 3, 0]
    - [all_reduce, tensor, forward, 'bf16[6,2048,256]', 6291456, 3, 0]
    - [all_reduce, tensor, recompute, 'bf16[6,2048,256]', 6291456, 3, 0]
    - [all_to_all, tensor, backward, 'bf16[2,1,1,3,2048,256]', 6291456, 5, 0]
    - [all_to_all, tensor, backward, 'bf16[2,1,1,3,2048,32]', 786432, 5, 0]
    - [all_to_all, tensor, backward, 'bf16[2,1,3,2048,1,288]', 7077888, 5, 0]
    - [all_to_all, tensor, forward, 'f32[2,1,1,3,2048,1,16]', 786432, 10, 0]
    - [all_to_all, tensor, forward, 'f32[2,1,3,2048,1,1,32]', 1572864, 5, 0]
    - [all_to_all, tensor, recompute, 'f32[2,1,1,3,2048,1,16]', 786432, 10, 0]
    - [all_to_all, tensor, recompute, 'f32[2,1,3,2048,1,1,32]', 1572864, 5, 0]
    - [permute, fsdp+tensor, backward, 'bf16[256,1792]', 917504, 3, 0]
    - [permute, tensor, backward, 'f32[6,2048,1,16]', 786432, 10, 0]
    - [permute, tensor, forward, 'bf16[6,2048,32]', 786432, 10, 0]
    - [permute, tensor, recompute, 'bf16[6,2048,32]', 786432, 10, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1024,7168]', 14680064, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[256,1024,7168]', 3758096384, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[256,3584]', 1835008, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[256,7168,1024]', 3758096384, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[288,7168]', 4128768, 5, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[64,192,1536]', 37748736, 5, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[64,256,512]', 16777216, 5, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[64640,7168]', 926679040, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,1024]', 14680064, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,64,128]', 117440512, 5, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,64640]', 926679040, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[7168,9216]', 132120576, 2, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[768,7168]', 11010048, 5, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[9216,7168]', 132120576, 4, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,1536]', 37748736, 5, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,512]', 12582912, 5, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,64]', 1572864, 5, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,7168]', 176160768, 11, 13]
    - [reduce_scatter, tensor, forward, 'bf16[6,2048,7168]', 176160768, 11, 0]
    - [reduce_scatter, tensor, forward, 'bf16[98304,7168]', 1409286144, 3, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[6,2048,7168]', 176160768, 5, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[98304,7168]', 1409286144, 3, 0]
  pipeline-repeats:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["stage", "data", "fsdp"], "ici": [2, 2, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama3.1-8b", "dimensions": {"layers": 4}, "sequence_length": 2048, "per_device_batch": 3, "microbatches": 6, "pipeline_repeats": 2}}}'
    flags: model_name=llama3.1-8b base_num_decoder_layers=4 override_model_config=true ici_pipeline_parallelism=2 ici_data_parallelism=2 ici_fsdp_parallelism=2 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full num_layers_per_pipeline_stage=1 num_pipeline_repeats=2 num_pipeline_microbatches=6 sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {stage: 2, data: 2, fsdp: 2}
    memory:
      argument_bytes: 8921654100
      temp_bytes: 9625143408
      at_peak: ['1 x bf16[128256,6144]', '1 x bf16[3,2048,128256]', '1 x bf16[6144,128256]', '1 x bf16[4096,128256]', '1 x bf16[13,1,1,2048,4096]', '1 x bf16[1,6,1,2048,4096]', '1 x f32[3,2048,4096]', '1 x bf16[3,2048,4096]', '1 x bf16[6144,4096]', '1 x bf16[1,1,2048,4096]', '2 x s32[6,1,2048]', '3 x f32[3,2048]']
    collectives:
    - [all_gather, data, forward, 'bf16[12,2048,4096]', 201326592, 1, 0]
    - [all_gather, data+fsdp, backward, 'bf16[1,3,4,2048,4096]', 201326592, 1, 0]
    - [all_gather, data+fsdp, backward, 'bf16[12,2048,4096]', 201326592, 1, 0]
    - [all_gather, data+fsdp, forward, 'bf16[1,3,4,2048,4096]', 201326592, 1, 0]
    - [all_gather, fsdp, backward, 'bf16[1,14336,4096]', 117440512, 13, 0]
    - [all_gather, fsdp, backward, 'bf16[1,4096,8,128]', 8388608, 0, 26]
    - [all_gather, fsdp, forward, 'bf16[1,14336,4096]', 117440512, 13, 0]
    - [all_gather, fsdp, forward, 'bf16[1,32,128,4096]', 33554432, 13, 0]
    - [all_gather, fsdp, forward, 'bf16[1,4096,14336]', 117440512, 26, 0]
    - [all_gather, fsdp, forward, 'bf16[1,4096,32,128]', 33554432, 13, 0]
    - [all_gather, fsdp, forward, 'bf16[1,4096,8,128]', 8388608, 26, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,128256]', 1050673152, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[6,2048,4096]', 100663296, 1, 0]
    - [all_gather, fsdp, recompute, 'bf16[1,32,128,4096]', 33554432, 13, 0]
    - [all_gather, fsdp, recompute, 'bf16[1,4096,14336]', 117440512, 26, 0]
    - [all_gather, fsdp, recompute, 'bf16[1,4096,32,128]', 33554432, 13, 0]
    - [all_gather, fsdp, recompute, 'bf16[1,4096,8,128]', 8388608, 26, 0]
    - [all_reduce, data, backward, 'bf16[1,14336,2048]', 58720256, 26, 0]
    - [all_reduce, data, backward, 'bf16[1,2048,14336]', 58720256, 13, 0]
    - [all_reduce, data, backward, 'bf16[1,2048,32,128]', 16777216, 13, 0]
    - [all_reduce, data, backward, 'bf16[1,32,128,2048]', 16777216, 13, 0]
    - [all_reduce, data, backward, 'bf16[1,8,128,2048]', 4194304, 26, 0]
    - [all_reduce, stage+data, backward, 'bf16[128256,2048]', 525336576, 2, 0]
    - [permute, stage, backward, 'bf16[1,1,2048,4096]', 16777216, 39, 0]
    - [permute, stage, forward, 'bf16[1,1,2048,4096]', 16777216, 39, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,14336,4096]', 117440512, 26, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,32,128,4096]', 33554432, 13, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,4096,14336]', 117440512, 13, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,4096,32,128]', 33554432, 13, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,8,128,4096]', 8388608, 26, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[128256,4096]', 1050673152, 1, 0]
  mixtral-expert-minimal:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["expert"], "ici": [8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "mixtral-8x7b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "remat": "minimal"}}}'
    flags: model_name=mixtral-8x7b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=1 ici_expert_parallelism=8 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=minimal use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {expert: 8}
    memory:
      argument_bytes: 6924362220
      temp_bytes: 17095856592
      at_peak: ['3 x bf16[49152,14336]', '1 x bf16[3,49152,14336]', '1 x bf16[3,49152,4096]', '1 x bf16[49152,4096]', '1 x bf16[6144,32000]', '2 x bf16[3,3,2048,4096]', '1 x bf16[3,3,2048,32,128]', '2 x bf16[3,2048,4096]', '2 x bf16[6144,4096]', '1 x bf16[12288,4096]', '2 x bf16[3,3,2048,8,128]', '1 x bf16[3,2048,32,128]']
    collectives:
    - [all_gather, expert, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, expert, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, expert, backward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, expert, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, expert, forward, 'bf16[32000,4096]', 262144000, 1, 0]
    - [all_gather, expert, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, expert, forward, 'bf16[4096,32000]', 262144000, 1, 0]
    - [all_gather, expert, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_to_all, expert, backward, 'bf16[12288,4096]', 100663296, 6, 0]
    - [all_to_all, expert, forward, 'bf16[12288,4096]', 100663296, 6, 0]
    - [all_to_all, expert, recompute, 'bf16[12288,4096]', 100663296, 6, 0]
    - [reduce_scatter, expert, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, expert, backward, 'bf16[32000,4096]', 262144000, 1, 0]
    - [reduce_scatter, expert, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, expert, backward, 'bf16[4096,32000]', 262144000, 1, 0]
    - [reduce_scatter, expert, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
  mixtral-fsdp-transpose:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "fsdp_transpose"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "mixtral-8x7b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=mixtral-8x7b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=4 ici_fsdp_transpose_parallelism=2 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, fsdp_transpose: 2}
    memory:
      argument_bytes: 6924362220
      temp_bytes: 11038968472
      at_peak: ['2 x bf16[8,4096,14336]', '1 x f32[8,14336,4096]', '4 x bf16[12288,14336]', '2 x f32[3,8,1024,7168]', '1 x f32[8,7168,4096]', '2 x bf16[6144,32000]', '1 x f32[3,8,7168,1024]', '1 x bf16[3,2048,32000]', '5 x bf16[6144,4096]', '4 x bf16[3,2048,4096]', '2 x f32[3,2048,4096]', '1 x bf16[3,3,2048,4096]']
    collectives:
    - [all_gather, fsdp, forward, 'bf16[8,4096,14336]', 939524096, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[8,7168,4096]', 469762048, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[8,4096,14336]', 939524096, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[8,7168,4096]', 469762048, 3, 0]
    - [all_gather, fsdp+fsdp_transpose, forward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+fsdp_transpose, forward, 'bf16[32000,4096]', 262144000, 1, 0]
    - [all_gather, fsdp+fsdp_transpose, forward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+fsdp_transpose, forward, 'bf16[4096,32000]', 262144000, 1, 0]
    - [all_gather, fsdp+fsdp_transpose, forward, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp+fsdp_transpose, recompute, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [all_gather, fsdp+fsdp_transpose, recompute, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [all_gather, fsdp+fsdp_transpose, recompute, 'bf16[4096,8,128]', 8388608, 6, 0]
    - [all_gather, fsdp_transpose, forward, 'bf16[8,1024,14336]', 234881024, 6, 0]
    - [all_gather, fsdp_transpose, forward, 'bf16[8,14336,4096]', 939524096, 3, 0]
    - [all_gather, fsdp_transpose, recompute, 'bf16[8,1024,14336]', 234881024, 6, 0]
    - [all_gather, fsdp_transpose, recompute, 'bf16[8,14336,4096]', 939524096, 3, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[32,128,4096]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[32000,4096]', 262144000, 1, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[4096,32,128]', 33554432, 3, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[4096,32000]', 262144000, 1, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[8,128,4096]', 8388608, 6, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[8,14336,4096]', 939524096, 3, 0]
    - [reduce_scatter, fsdp+fsdp_transpose, backward, 'bf16[8,4096,14336]', 939524096, 6, 0]
