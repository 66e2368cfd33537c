# scripts/oracle writes this file. See docs/oracle.md.
versions: {maxtext: 0.2.4, jax: 0.10.2, flax: 0.12.8}
answers:
  qwen3-data-fsdp-tensor:
    scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["data", "fsdp", "tensor"], "ici": [2, 2, 4], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-14b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3}}}'
    flags: model_name=qwen3-14b base_num_decoder_layers=3 override_model_config=true ici_data_parallelism=2 ici_fsdp_parallelism=2 ici_tensor_parallelism=4 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {data: 2, fsdp: 2, tensor: 4}
    memory:
      argument_bytes: 3820695276
      temp_bytes: 10234563744
      at_peak: ['2 x bf16[24576,37984]', '1 x bf16[12,2048,37984]', '1 x bf16[37984,24576]', '1 x bf16[24576,5120]', '1 x bf16[2560,37984]', '1 x bf16[3,12,2048,1280]', '2 x bf16[12,2048,1280]', '1 x f32[12,2048,1280]', '2 x bf16[12,2048,1,128]', '3 x f32[12,2048]', '1 x f32[12,2048,1]', '1 x bf16[1280]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[4352,5120]', 44564480, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[5120,37984]', 388956160, 0, 1]
    - [all_gather, fsdp, backward, 'bf16[5120,4352]', 44564480, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[10,128,5120]', 13107200, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[37984,5120]', 388956160, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[4352,5120]', 44564480, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[5120,10,128]', 13107200, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[5120,2,128]', 2621440, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[5120,37984]', 388956160, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[5120,4352]', 44564480, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[10,128,5120]', 13107200, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[5120,10,128]', 13107200, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[5120,2,128]', 2621440, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[5120,4352]', 44564480, 3, 0]
    - [all_gather, tensor, backward, 'bf16[12,2048,5120]', 251658240, 7, 15]
    - [all_gather, tensor, forward, 'bf16[12,2048,5120]', 251658240, 7, 3]
    - [all_gather, tensor, recompute, 'bf16[12,2048,5120]', 251658240, 6, 3]
    - [all_reduce, data, backward, 'bf16[10,128,2560]', 6553600, 3, 0]
    - [all_reduce, data, backward, 'bf16[2,128,2560]', 1310720, 6, 0]
    - [all_reduce, data, backward, 'bf16[2560,10,128]', 6553600, 3, 0]
    - [all_reduce, data, backward, 'bf16[2560,37984]', 194478080, 1, 0]
    - [all_reduce, data, backward, 'bf16[2560,4352]', 22282240, 3, 0]
    - [all_reduce, data, backward, 'bf16[37984,2560]', 194478080, 1, 0]
    - [all_reduce, data, backward, 'bf16[4352,2560]', 22282240, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[10,128,5120]', 13107200, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[2,128,5120]', 2621440, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[37984,5120]', 388956160, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4352,5120]', 44564480, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[5120,10,128]', 13107200, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[5120,37984]', 388956160, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[5120,4352]', 44564480, 3, 0]
    - [reduce_scatter, tensor, backward, 'bf16[12,2048,5120]', 251658240, 7, 9]
    - [reduce_scatter, tensor, forward, 'bf16[12,2048,5120]', 251658240, 7, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[12,2048,5120]', 251658240, 3, 0]
  mixtral-tensor-expert:
    scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["fsdp", "tensor", "expert"], "ici": [2, 4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "mixtral-8x22b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 1}}}'
    flags: model_name=mixtral-8x22b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=2 ici_tensor_parallelism=4 ici_expert_parallelism=2 allow_split_physical_axes=true per_device_batch_size=1 max_target_length=2048 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, tensor: 4, expert: 2}
    memory:
      argument_bytes: 5936724460
      temp_bytes: 6931307592
      at_peak: ['5 x bf16[32768,6144]', '5 x bf16[32768,4096]', '2 x f32[3,4,3072,4096]', '1 x f32[3,4,4096,3072]', '3 x bf16[8192,6144]', '2 x bf16[8192,8192]', '2 x bf16[4,2048,6144]', '1 x bf16[4,4096,6144]', '1 x bf16[4,2048,8192]', '4 x bf16[4,2048,1536]', '2 x f32[4,2048,1536]', '1 x bf16[3,4,2048,1536]']
    collectives:
    - [all_gather, fsdp, forward, 'bf16[4,4096,6144]', 201326592, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[4,6144,4096]', 201326592, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[4,4096,6144]', 201326592, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[4,6144,4096]', 201326592, 6, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[6144,8192]', 100663296, 0, 1]
    - [all_gather, fsdp+expert, forward, 'bf16[12,128,6144]', 18874368, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[6144,12,128]', 18874368, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[6144,2,128]', 3145728, 6, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[6144,8192]', 100663296, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[8192,6144]', 100663296, 1, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[12,128,6144]', 18874368, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[6144,12,128]', 18874368, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[6144,2,128]', 3145728, 6, 0]
    - [all_gather, tensor, backward, 'bf16[32768,6144]', 402653184, 3, 0]
    - [all_gather, tensor, backward, 'bf16[4,2048,6144]', 100663296, 4, 3]
    - [all_gather, tensor, forward, 'bf16[4,2048,6144]', 100663296, 7, 3]
    - [all_gather, tensor, recompute, 'bf16[4,2048,6144]', 100663296, 6, 3]
    - [all_reduce, tensor, backward, 'bf16[4,2048,8]', 131072, 3, 0]
    - [all_reduce, tensor, forward, 'bf16[4,2048,8]', 131072, 3, 0]
    - [all_reduce, tensor, recompute, 'bf16[4,2048,8]', 131072, 3, 0]
    - [all_to_all, expert, backward, 'bf16[16384,1536]', 50331648, 3, 0]
    - [all_to_all, expert, backward, 'bf16[16384,6144]', 201326592, 3, 0]
    - [all_to_all, expert, forward, 'bf16[16384,1536]', 50331648, 3, 0]
    - [all_to_all, expert, forward, 'bf16[16384,6144]', 201326592, 3, 0]
    - [all_to_all, expert, recompute, 'bf16[16384,1536]', 50331648, 3, 0]
    - [all_to_all, expert, recompute, 'bf16[16384,6144]', 201326592, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4,4096,6144]', 201326592, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4,6144,4096]', 201326592, 6, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[12,128,6144]', 18874368, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2,128,6144]', 3145728, 6, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[6144,12,128]', 18874368, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[6144,8192]', 100663296, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[8192,6144]', 100663296, 1, 0]
    - [reduce_scatter, tensor, backward, 'bf16[4,2048,6144]', 100663296, 7, 6]
    - [reduce_scatter, tensor, forward, 'bf16[32768,6144]', 402653184, 3, 0]
    - [reduce_scatter, tensor, forward, 'bf16[4,2048,6144]', 100663296, 4, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[32768,6144]', 402653184, 3, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[4,2048,6144]', 100663296, 3, 0]
  qwen3-accumulation-tensor:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "tensor"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-8b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 1, "accumulation_steps": 2}}}'
    flags: model_name=qwen3-8b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=4 ici_tensor_parallelism=2 allow_split_physical_axes=true per_device_batch_size=1 max_target_length=2048 gradient_accumulation_steps=2 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, tensor: 2}
    memory:
      argument_bytes: 2735551468
      temp_bytes: 6664314744
      at_peak: ['2 x f32[2,2048,75968]', '3 x bf16[4096,75968]', '1 x bf16[75968,4096]', '1 x f32[1024,75968]', '1 x f32[75968,1024]', '2 x f32[3,1024,6144]', '1 x f32[3,6144,1024]', '1 x bf16[3,2,2048,2048]', '2 x bf16[2,2048,2048]', '1 x bf16[4096,4096]', '1 x f32[2,2048,2048]', '1 x f32[3,1024,16,128]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[4096,6144]', 50331648, 6, 6]
    - [all_gather, fsdp, backward, 'bf16[4096,75968]', 622329856, 0, 1]
    - [all_gather, fsdp, backward, 'bf16[6144,4096]', 50331648, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[16,128,4096]', 16777216, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,16,128]', 16777216, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,4,128]', 4194304, 12, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,6144]', 50331648, 12, 0]
    - [all_gather, fsdp, forward, 'bf16[4096,75968]', 622329856, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[6144,4096]', 50331648, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[75968,4096]', 622329856, 1, 0]
    - [all_gather, fsdp, recompute, 'bf16[16,128,4096]', 16777216, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,16,128]', 16777216, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,4,128]', 4194304, 12, 0]
    - [all_gather, fsdp, recompute, 'bf16[4096,6144]', 50331648, 6, 6]
    - [all_gather, tensor, backward, 'bf16[2,2048,4096]', 33554432, 14, 18]
    - [all_gather, tensor, forward, 'bf16[2,2048,4096]', 33554432, 14, 6]
    - [all_gather, tensor, recompute, 'bf16[2,2048,4096]', 33554432, 12, 6]
    - [reduce_scatter, fsdp, backward, 'bf16[16,128,4096]', 16777216, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4,128,4096]', 4194304, 12, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,16,128]', 16777216, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,6144]', 50331648, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[4096,75968]', 622329856, 2, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[6144,4096]', 50331648, 12, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[75968,4096]', 622329856, 2, 0]
    - [reduce_scatter, tensor, backward, 'bf16[2,2048,4096]', 33554432, 14, 18]
    - [reduce_scatter, tensor, forward, 'bf16[2,2048,4096]', 33554432, 14, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[2,2048,4096]', 33554432, 6, 0]
  qwen3-context-tensor:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "context", "tensor"], "ici": [2, 2, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-32b", "dimensions": {"layers": 3}, "sequence_length": 16384, "per_device_batch": 0.25}}}'
    flags: model_name=qwen3-32b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=2 ici_context_parallelism=2 ici_tensor_parallelism=2 allow_split_physical_axes=true per_device_batch_size=0.25 max_target_length=16384 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 2, context: 2, tensor: 2}
    memory:
      argument_bytes: 4528757740
      temp_bytes: 7904754104
      at_peak: ['2 x bf16[8192,75968]', '1 x bf16[1,8192,75968]', '1 x bf16[75968,8192]', '1 x bf16[1280,75968]', '1 x bf16[3,1,8192,2560]', '2 x bf16[1,8192,2560]', '1 x bf16[8192,5120]', '1 x f32[1,8192,2560]', '2 x bf16[1,8192,1,128]', '3 x f32[1,8192]', '3 x s32[1,8192]', '1 x f32[1,8192,1]']
    collectives:
    - [all_gather, context, forward, 'bf16[1,16384,4,128]', 16777216, 6, 0]
    - [all_gather, context, recompute, 'bf16[1,16384,4,128]', 16777216, 6, 0]
    - [all_gather, fsdp+context, backward, 'bf16[12800,5120]', 131072000, 3, 0]
    - [all_gather, fsdp+context, backward, 'bf16[5120,12800]', 131072000, 3, 3]
    - [all_gather, fsdp+context, backward, 'bf16[5120,75968]', 777912320, 0, 1]
    - [all_gather, fsdp+context, forward, 'bf16[12800,5120]', 131072000, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[32,128,5120]', 41943040, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[5120,12800]', 131072000, 6, 0]
    - [all_gather, fsdp+context, forward, 'bf16[5120,32,128]', 41943040, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[5120,4,128]', 5242880, 6, 0]
    - [all_gather, fsdp+context, forward, 'bf16[5120,75968]', 777912320, 1, 0]
    - [all_gather, fsdp+context, forward, 'bf16[75968,5120]', 777912320, 1, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[32,128,5120]', 41943040, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[5120,12800]', 131072000, 3, 3]
    - [all_gather, fsdp+context, recompute, 'bf16[5120,32,128]', 41943040, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[5120,4,128]', 5242880, 6, 0]
    - [all_gather, tensor, backward, 'bf16[1,8192,5120]', 83886080, 7, 9]
    - [all_gather, tensor, forward, 'bf16[1,8192,5120]', 83886080, 7, 3]
    - [all_gather, tensor, recompute, 'bf16[1,8192,5120]', 83886080, 6, 3]
    - [reduce_scatter, context, backward, 'bf16[1,4,16384,128]', 16777216, 6, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[12800,5120]', 131072000, 6, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[32,128,5120]', 41943040, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[4,128,5120]', 5242880, 6, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[5120,12800]', 131072000, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[5120,32,128]', 41943040, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[5120,75968]', 777912320, 1, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[75968,5120]', 777912320, 1, 0]
    - [reduce_scatter, tensor, backward, 'bf16[1,8192,5120]', 83886080, 7, 9]
    - [reduce_scatter, tensor, forward, 'bf16[1,8192,5120]', 83886080, 7, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[1,8192,5120]', 83886080, 3, 0]
  deepseek2-ring:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "expert"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "deepseek2-16b", "dimensions": {"layers": 4}, "sequence_length": 2048, "per_device_batch": 3, "expert_dispatch": "gather"}}}'
    flags: model_name=deepseek2-16b base_num_decoder_layers=4 override_model_config=true ici_fsdp_parallelism=4 ici_expert_parallelism=2 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full use_ring_of_experts=true use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, expert: 2}
    memory:
      argument_bytes: 3383403348
      temp_bytes: 8253065832
      at_peak: ['2 x bf16[6144,102400]', '1 x f32[3,2048,102400]', '1 x bf16[2048,102400]', '2 x f32[3,2048,2048]', '1 x bf16[3,3,2048,2048]', '2 x bf16[6144,2048]', '1 x bf16[3,2048,2048]', '2 x bf16[256,10944]', '1 x bf16[10944,256]', '1 x s32[3,2048,128]', '1 x bf16[256,16,192]', '1 x c64[6144,1,32]']
    collectives:
    - [all_gather, expert, backward, 'bf16[6,2048,2048]', 50331648, 3, 0]
    - [all_gather, expert, forward, 'bf16[6,2048,2048]', 50331648, 3, 0]
    - [all_gather, expert, forward, 'bf16[6,2048,64]', 1572864, 3, 0]
    - [all_gather, expert, recompute, 'bf16[6,2048,2048]', 50331648, 3, 0]
    - [all_gather, expert, recompute, 'bf16[6,2048,64]', 1572864, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[2048,64]', 262144, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[32,1408,2048]', 184549376, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[32,2048,1408]', 184549376, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[2048,64]', 262144, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,1408,2048]', 184549376, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[32,2048,1408]', 184549376, 6, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[10944,2048]', 44826624, 0, 1]
    - [all_gather, fsdp+expert, backward, 'bf16[2048,10944]', 44826624, 0, 1]
    - [all_gather, fsdp+expert, backward, 'bf16[2048,2816]', 11534336, 3, 0]
    - [all_gather, fsdp+expert, backward, 'bf16[2816,2048]', 11534336, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[102400,2048]', 419430400, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[10944,2048]', 44826624, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[16,128,2048]', 8388608, 4, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,102400]', 419430400, 1, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,10944]', 44826624, 2, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,16,192]', 12582912, 4, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,2816]', 11534336, 6, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2048,576]', 2359296, 4, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[2816,2048]', 11534336, 3, 0]
    - [all_gather, fsdp+expert, forward, 'bf16[512,16,256]', 4194304, 4, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[16,128,2048]', 8388608, 3, 1]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,10944]', 44826624, 0, 1]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,16,192]', 12582912, 3, 1]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,2816]', 11534336, 3, 0]
    - [all_gather, fsdp+expert, recompute, 'bf16[2048,576]', 2359296, 3, 1]
    - [all_gather, fsdp+expert, recompute, 'bf16[512,16,256]', 4194304, 3, 1]
    - [reduce_scatter, expert, backward, 'bf16[6,2048,2048]', 50331648, 3, 0]
    - [reduce_scatter, expert, backward, 'bf16[6,2048,64]', 1572864, 3, 0]
    - [reduce_scatter, expert, forward, 'bf16[6,2048,2048]', 50331648, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,1408,2048]', 184549376, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32,2048,1408]', 184549376, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[64,2048]', 262144, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[102400,2048]', 419430400, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[10944,2048]', 44826624, 2, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[16,192,2048]', 12582912, 4, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[16,256,512]', 4194304, 4, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,102400]', 419430400, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,10944]', 44826624, 1, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,16,128]', 8388608, 4, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2048,2816]', 11534336, 3, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[2816,2048]', 11534336, 6, 0]
    - [reduce_scatter, fsdp+expert, backward, 'bf16[576,2048]', 2359296, 4, 0]
  gemma-vocab-tiles:
    scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["data", "fsdp"], "ici": [2, 8], "allow_split_physical_axes": true}, "workload": {"train": {"model": "gemma-7b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 2, "vocab_tiles": 8}}}'
    flags: model_name=gemma-7b base_num_decoder_layers=3 override_model_config=true ici_data_parallelism=2 ici_fsdp_parallelism=8 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 num_vocab_tiling=8 remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {data: 2, fsdp: 8}
    memory:
      argument_bytes: 2426286752
      temp_bytes: 7811062792
      at_peak: ['2 x bf16[256128,3072]', '1 x bf16[4096,256128]', '1 x bf16[3072,256128]', '1 x f32[256128,384]', '1 x bf16[512,256128]', '1 x bf16[384,256128]', '1 x bf16[3,2,2048,3072]', '1 x bf16[8,1,512,3072]', '1 x bf16[8,512,3072]', '1 x f32[512,3072]', '2 x bf16[2,2048,1,256]', '1 x bf16[512,3072]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[24576,3072]', 150994944, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[3072,24576]', 150994944, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[3072,256128]', 1573650432, 0, 1]
    - [all_gather, fsdp, forward, 'bf16[16,256,3072]', 25165824, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[24576,3072]', 150994944, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[256128,3072]', 1573650432, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[3072,16,256]', 25165824, 9, 0]
    - [all_gather, fsdp, forward, 'bf16[3072,24576]', 150994944, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[3072,256128]', 1573650432, 0, 1]
    - [all_gather, fsdp, recompute, 'bf16[16,256,3072]', 25165824, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[3072,16,256]', 25165824, 9, 0]
    - [all_gather, fsdp, recompute, 'bf16[3072,24576]', 150994944, 3, 0]
    - [all_reduce, data, backward, 'bf16[16,256,384]', 3145728, 9, 0]
    - [all_reduce, data, backward, 'bf16[24576,384]', 18874368, 6, 0]
    - [all_reduce, data, backward, 'bf16[256128,384]', 196706304, 8, 0]
    - [all_reduce, data, backward, 'bf16[384,16,256]', 3145728, 3, 0]
    - [all_reduce, data, backward, 'bf16[384,24576]', 18874368, 3, 0]
    - [all_reduce, data, backward, 'bf16[384,256128]', 196706304, 1, 0]
    - [all_to_all, data+fsdp, forward, 'bf16[8,1,1,1,512,3072]', 25165824, 1, 0]
    - [all_to_all, fsdp, backward, 'bf16[8,1,1,1,512,3072]', 25165824, 1, 0]
    - [permute, data+fsdp, backward, 'bf16[1,1,4096,3072]', 25165824, 1, 0]
    - [permute, data+fsdp, forward, 'bf16[8,1,512,3072]', 25165824, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[16,256,3072]', 25165824, 9, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[24576,3072]', 150994944, 6, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[256128,3072]', 1573650432, 8, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[3072,16,256]', 25165824, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[3072,24576]', 150994944, 3, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[3072,256128]', 1573650432, 1, 0]
  qwen3-zero1-accumulation:
    scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["data"], "ici": [16], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-4b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "shard_optimizer_over_data": true, "accumulation_steps": 4}}}'
    flags: model_name=qwen3-4b base_num_decoder_layers=3 override_model_config=true ici_data_parallelism=16 ici_fsdp_parallelism=1 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 gradient_accumulation_steps=4 shard_optimizer_over_data=true remat_policy=full use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {data: 16}
    memory:
      argument_bytes: 3113372268
      temp_bytes: 14189758912
      at_peak: ['2 x f32[3,2048,151936]', '1 x bf16[6144,151936]', '2 x bf16[151936,2560]', '4 x bf16[3,2560,9728]', '2 x bf16[3,9728,2560]', '2 x bf16[3,2560,32,128]', '2 x bf16[3,32,128,2560]', '1 x bf16[3,3,2048,2560]', '4 x bf16[3,2560,8,128]', '1 x f32[3,2048,2560]', '1 x bf16[3,2048,2560]', '1 x bf16[6144,2560]']
    collectives:
    - [all_gather, data, other, 'f32[151936,2560]', 1555824640, 1, 0]
    - [all_gather, data, other, 'f32[3,2560,32,128]', 125829120, 1, 0]
    - [all_gather, data, other, 'f32[3,2560,8,128]', 31457280, 2, 0]
    - [all_gather, data, other, 'f32[3,2560,9728]', 298844160, 2, 0]
    - [all_gather, data, other, 'f32[3,32,128,2560]', 125829120, 1, 0]
    - [all_gather, data, other, 'f32[3,9728,2560]', 298844160, 1, 0]
    - [all_reduce, data, backward, 'bf16[151936,2560]', 777912320, 4, 0]
    - [all_reduce, data, backward, 'bf16[2560,151936]', 777912320, 0, 4]
    - [all_reduce, data, backward, 'bf16[2560,32,128]', 20971520, 12, 0]
    - [all_reduce, data, backward, 'bf16[2560,9728]', 49807360, 12, 0]
    - [all_reduce, data, backward, 'bf16[32,128,2560]', 20971520, 12, 0]
    - [all_reduce, data, backward, 'bf16[8,128,2560]', 5242880, 24, 0]
    - [all_reduce, data, backward, 'bf16[9728,2560]', 49807360, 24, 0]
  qwen3-lora-tensor:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "tensor"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-14b", "dimensions": {"layers": 3}, "sequence_length": 2048, "per_device_batch": 3, "lora": {"rank": 64}}}}'
    flags: model_name=qwen3-14b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=4 ici_tensor_parallelism=2 allow_split_physical_axes=true per_device_batch_size=3 max_target_length=2048 remat_policy=full weight_dtype=bfloat16 lora.enable_lora=true lora.lora_rank=64 use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, tensor: 2}
    memory:
      argument_bytes: 752570604
      temp_bytes: 7871251352
      at_peak: ['2 x bf16[12288,75968]', '1 x bf16[5120,75968]', '1 x bf16[3,6,2048,2560]', '1 x f32[6,2048,2560]', '1 x bf16[6,2048,2560]', '2 x bf16[3,64,8704]', '2 x bf16[6,2048,1,128]', '6 x bf16[3,2560,64]', '1 x bf16[3,8704,64]', '3 x bf16[3,64,2560]', '2 x bf16[3,64,512]', '3 x f32[6,2048]']
    collectives:
    - [all_gather, fsdp, backward, 'bf16[5120,75968]', 777912320, 0, 1]
    - [all_gather, fsdp, backward, 'bf16[5120,8704]', 89128960, 3, 0]
    - [all_gather, fsdp, backward, 'bf16[8704,5120]', 89128960, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[20,128,5120]', 26214400, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[5120,20,128]', 26214400, 3, 0]
    - [all_gather, fsdp, forward, 'bf16[5120,4,128]', 5242880, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[5120,75968]', 777912320, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[5120,8704]', 89128960, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[75968,5120]', 777912320, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[8704,5120]', 89128960, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[20,128,5120]', 26214400, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[5120,20,128]', 26214400, 3, 0]
    - [all_gather, fsdp, recompute, 'bf16[5120,4,128]', 5242880, 6, 0]
    - [all_gather, fsdp, recompute, 'bf16[5120,8704]', 89128960, 3, 0]
    - [all_gather, tensor, backward, 'bf16[6,2048,5120]', 125829120, 6, 0]
    - [all_gather, tensor, forward, 'bf16[6,2048,5120]', 125829120, 7, 3]
    - [all_gather, tensor, other, 'bf16[3,17408,64]', 6684672, 3, 0]
    - [all_gather, tensor, other, 'bf16[3,5120,64]', 1966080, 18, 0]
    - [all_gather, tensor, other, 'bf16[3,64,1024]', 393216, 6, 0]
    - [all_gather, tensor, other, 'bf16[3,64,17408]', 6684672, 6, 0]
    - [all_gather, tensor, other, 'bf16[3,64,5120]', 1966080, 9, 0]
    - [all_gather, tensor, recompute, 'bf16[6,2048,5120]', 125829120, 6, 3]
    - [all_reduce, fsdp, backward, 'bf16[20,128,64]', 327680, 3, 0]
    - [all_reduce, fsdp, backward, 'bf16[2560,64]', 327680, 6, 0]
    - [all_reduce, fsdp, backward, 'bf16[64,20,128]', 327680, 3, 0]
    - [all_reduce, fsdp, backward, 'bf16[64,2560]', 327680, 15, 0]
    - [all_reduce, fsdp, backward, 'bf16[64,8704]', 1114112, 3, 0]
    - [all_reduce, fsdp, backward, 'bf16[8704,64]', 1114112, 6, 0]
    - [all_reduce, tensor, backward, 'bf16[6,2048,64]', 1572864, 21, 0]
    - [all_reduce, tensor, forward, 'bf16[6,2048,64]', 1572864, 21, 0]
    - [all_reduce, tensor, recompute, 'bf16[6,2048,64]', 1572864, 21, 0]
    - [reduce_scatter, tensor, backward, 'bf16[6,2048,5120]', 125829120, 7, 9]
    - [reduce_scatter, tensor, forward, 'bf16[6,2048,5120]', 125829120, 7, 0]
    - [reduce_scatter, tensor, recompute, 'bf16[6,2048,5120]', 125829120, 3, 0]
  llama2-pipeline-data:
    scenario: '{"slice": {"accelerator_type": "v5p-32"}, "mesh": {"axes": ["stage", "data", "fsdp"], "ici": [4, 2, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "llama2-13b", "dimensions": {"layers": 8}, "sequence_length": 2048, "per_device_batch": 2, "microbatches": 8}}}'
    flags: model_name=llama2-13b base_num_decoder_layers=8 override_model_config=true ici_pipeline_parallelism=4 ici_data_parallelism=2 ici_fsdp_parallelism=2 allow_split_physical_axes=true per_device_batch_size=2 max_target_length=2048 remat_policy=full num_layers_per_pipeline_stage=2 num_pipeline_repeats=1 num_pipeline_microbatches=8 sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {stage: 4, data: 2, fsdp: 2}
    memory:
      argument_bytes: 5772647732
      temp_bytes: 5201517592
      at_peak: ['8 x f32[1,2560,13824]', '12 x f32[1,2560,40,128]', '4 x f32[1,13824,2560]', '1 x bf16[4,2048,32000]', '1 x bf16[32000,5120]', '1 x f32[2560,32000]', '1 x f32[32000,2560]', '4 x f32[1,40,128,2560]', '1 x bf16[32000,2560]', '8 x f32[1,2560]', '2 x f32[2,2048]', '1 x bf16[2560]']
    collectives:
    - [all_gather, data, forward, 'bf16[1,2,4,2048,5120]', 167772160, 1, 0]
    - [all_gather, data+fsdp, backward, 'bf16[1,2,4,2048,5120]', 167772160, 1, 0]
    - [all_gather, data+fsdp, forward, 'bf16[1,2,4,2048,5120]', 167772160, 1, 0]
    - [all_gather, fsdp, backward, 'bf16[1,1,4,2048,5120]', 83886080, 1, 0]
    - [all_gather, fsdp, backward, 'bf16[1,13824,5120]', 141557760, 0, 2]
    - [all_gather, fsdp, backward, 'bf16[1,5120,13824]', 141557760, 0, 1]
    - [all_gather, fsdp, backward, 'bf16[4,2048,32000]', 524288000, 1, 0]
    - [all_gather, fsdp, backward, 'bf16[5120,32000]', 327680000, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[1,1,4,2048,5120]', 83886080, 1, 0]
    - [all_gather, fsdp, forward, 'bf16[1,13824,5120]', 141557760, 2, 0]
    - [all_gather, fsdp, forward, 'bf16[1,40,128,5120]', 52428800, 2, 0]
    - [all_gather, fsdp, forward, 'bf16[1,5120,13824]', 141557760, 4, 0]
    - [all_gather, fsdp, forward, 'bf16[1,5120,40,128]', 52428800, 6, 0]
    - [all_gather, fsdp, forward, 'bf16[32000,5120]', 327680000, 1, 0]
    - [all_gather, fsdp, recompute, 'bf16[1,40,128,5120]', 52428800, 0, 2]
    - [all_gather, fsdp, recompute, 'bf16[1,5120,13824]', 141557760, 0, 3]
    - [all_gather, fsdp, recompute, 'bf16[1,5120,40,128]', 52428800, 0, 6]
    - [all_gather, stage+data, backward, 'bf16[32,2048,2560]', 335544320, 1, 0]
    - [all_gather, stage+data+fsdp, backward, 'bf16[5120,32,2048]', 671088640, 1, 0]
    - [all_gather, stage+data+fsdp, forward, 's32[32,2048]', 262144, 2, 0]
    - [all_reduce, data, backward, 'bf16[1,13824,2560]', 70778880, 44, 0]
    - [all_reduce, data, backward, 'bf16[1,2560,13824]', 70778880, 22, 0]
    - [all_reduce, data, backward, 'bf16[1,2560,40,128]', 26214400, 22, 0]
    - [all_reduce, data, backward, 'bf16[1,40,128,2560]', 26214400, 66, 0]
    - [all_reduce, stage+data, backward, 'bf16[32000,2560]', 163840000, 1, 0]
    - [all_reduce, stage+data, backward, 'bf16[81920000]', 163840000, 1, 0]
    - [all_to_all, fsdp, backward, 'bf16[2,1,1,2,2048,2560]', 41943040, 1, 0]
    - [all_to_all, fsdp, backward, 'f32[2,1,1,2,2048,2560]', 83886080, 2, 0]
    - [all_to_all, fsdp, forward, 'bf16[2,1,2,2048,1,2560]', 41943040, 1, 0]
    - [permute, stage, backward, 'bf16[1,1,2048,5120]', 20971520, 22, 0]
    - [permute, stage, forward, 'bf16[1,1,2048,5120]', 20971520, 22, 0]
    - [reduce_scatter, data, backward, 'bf16[1,2,4,2048,5120]', 167772160, 1, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,13824,5120]', 141557760, 44, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,40,128,5120]', 52428800, 66, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,5120,13824]', 141557760, 22, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[1,5120,40,128]', 52428800, 22, 0]
    - [reduce_scatter, fsdp, backward, 'bf16[32000,5120]', 327680000, 1, 0]
    - [reduce_scatter, fsdp, forward, 'bf16[4,2048,32000]', 524288000, 1, 0]
  qwen3-ulysses:
    scenario: '{"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp", "context"], "ici": [4, 2], "allow_split_physical_axes": true}, "workload": {"train": {"model": "qwen3-14b", "dimensions": {"layers": 3}, "sequence_length": 16384, "per_device_batch": 0.5, "context_strategy": "ulysses", "remat": "save_qkv_proj"}}}'
    flags: model_name=qwen3-14b base_num_decoder_layers=3 override_model_config=true ici_fsdp_parallelism=4 ici_context_parallelism=2 allow_split_physical_axes=true per_device_batch_size=0.5 max_target_length=16384 remat_policy=save_qkv_proj context_parallel_strategy=ulysses context_parallel_load_balance=false attention=flash use_tokamax_splash=true use_iota_embed=true sa_use_fused_bwd_kernel=true sa_block_q=1024 sa_block_kv=1024 sa_block_q_dkv=1024 sa_block_kv_dkv=1024
    axes: {fsdp: 4, context: 2}
    memory:
      argument_bytes: 3820860908
      temp_bytes: 16418549136
      at_peak: ['2 x bf16[8192,151936]', '1 x bf16[1,8192,151936]', '1 x bf16[151936,8192]', '1 x bf16[5120,151936]', '1 x bf16[3,1,8192,40,128]', '1 x bf16[3,1,8192,5120]', '1 x f32[1,8192,5120]', '2 x bf16[3,1,8192,8,128]', '1 x bf16[1,8192,5120]', '1 x bf16[8192,5120]', '2 x bf16[1,8192,1,128]', '4 x s32[2,8192]']
    collectives:
    - [all_gather, fsdp+context, backward, 'bf16[17408,5120]', 178257920, 3, 0]
    - [all_gather, fsdp+context, backward, 'bf16[5120,17408]', 178257920, 3, 0]
    - [all_gather, fsdp+context, backward, 'bf16[5120,8,128]', 10485760, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[151936,5120]', 1555824640, 1, 0]
    - [all_gather, fsdp+context, forward, 'bf16[17408,5120]', 178257920, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[40,128,5120]', 52428800, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[5120,151936]', 1555824640, 1, 0]
    - [all_gather, fsdp+context, forward, 'bf16[5120,17408]', 178257920, 6, 0]
    - [all_gather, fsdp+context, forward, 'bf16[5120,40,128]', 52428800, 3, 0]
    - [all_gather, fsdp+context, forward, 'bf16[5120,8,128]', 10485760, 6, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[40,128,5120]', 52428800, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[5120,17408]', 178257920, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[5120,40,128]', 52428800, 3, 0]
    - [all_gather, fsdp+context, recompute, 'bf16[5120,8,128]', 10485760, 3, 0]
    - [all_to_all, context, backward, 'bf16[2,1,20,8192,128]', 83886080, 6, 0]
    - [all_to_all, context, backward, 'bf16[2,1,4,8192,128]', 16777216, 6, 0]
    - [all_to_all, context, forward, 'bf16[2,1,20,8192,128]', 83886080, 6, 0]
    - [all_to_all, context, forward, 'bf16[2,1,4,8192,128]', 16777216, 6, 0]
    - [all_to_all, context, recompute, 'bf16[2,1,20,8192,128]', 83886080, 6, 0]
    - [all_to_all, context, recompute, 'bf16[2,1,4,8192,128]', 16777216, 6, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[151936,5120]', 1555824640, 1, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[17408,5120]', 178257920, 6, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[40,128,5120]', 52428800, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[5120,151936]', 1555824640, 1, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[5120,17408]', 178257920, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[5120,40,128]', 52428800, 3, 0]
    - [reduce_scatter, fsdp+context, backward, 'bf16[8,128,5120]', 10485760, 6, 0]
