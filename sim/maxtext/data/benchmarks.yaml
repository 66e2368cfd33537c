# The settings that bear on a step, for the names that Google's recipes for v6e and v5p give to
# MaxText's benchmark_runner. Each also has its own kernel tiles and XLA flags.
# Source: MaxText, benchmarks/maxtext_{trillium,v5p}_model_configs.py, at commit e591f30c.
gpt_3_175b_bf16: &gpt3 {model_name: gpt3-175b, per_device_batch_size: 3}
gpt_3_175b: {<<: *gpt3, quantization: int8}
llama2_70b_4096_sc:
  {model_name: llama2-70b, per_device_batch_size: 3, max_target_length: 4096,
   remat_policy: qkv_proj_offloaded, ici_fsdp_parallelism: 1, ici_fsdp_transpose_parallelism: -1}
llama3_1_405b_8192_pure_fsdp_ici:
  {model_name: llama3.1-405b, per_device_batch_size: 1, max_target_length: 8192,
   remat_policy: custom, decoder_layer_input: offload, dcn_fsdp_parallelism: 2}
llama3_1_70b_8192: &llama70
  {model_name: llama3.1-70b, per_device_batch_size: 5, max_target_length: 8192,
   remat_policy: custom, decoder_layer_input: offload, query_proj: offload, key_proj: offload,
   value_proj: offload}
llama3_1_70b_8192_bs2: {<<: *llama70, per_device_batch_size: 2}
llama3_1_70b_8192_bs4: {<<: *llama70, per_device_batch_size: 4}
llama3_1_70b_8192_bs2_bfloat16_no_collective_matmul:
  {<<: *llama70, per_device_batch_size: 2, weight_dtype: bfloat16}
llama3_1_8b_8192: &llama8
  {<<: *llama70, model_name: llama3.1-8b, per_device_batch_size: 4, out_proj: offload}
llama3_1_8b_8192_bs5: {<<: *llama8, per_device_batch_size: 5}
llama3_1_8b_8192_no_collective_matmul: {<<: *llama8, per_device_batch_size: 3}
mistral_7b: {<<: *llama8, model_name: mistral-7b, per_device_batch_size: 6}
mixtral_8x7b_dropped: &mixtral
  {<<: *llama8, model_name: mixtral-8x7b, per_device_batch_size: 12, max_target_length: 4096,
   sparse_matmul: false, capacity_factor: 1.25}
mixtral_8x22b_dropped:
  {<<: *mixtral, model_name: mixtral-8x22b, per_device_batch_size: 8, weight_dtype: bfloat16,
   ici_fsdp_parallelism: 64, ici_expert_parallelism: 4, allow_split_physical_axes: true,
   custom_mesh: hybrid_ring_64x4}
gemma3_12b_32768_v6e256: &gemma
  {model_name: gemma3-12b, per_device_batch_size: 1, max_target_length: 32768,
   num_vocab_tiling: 16, remat_policy: custom}
gemma3_12b_32768_2x_v6e256: &gemma2x
  {<<: *gemma, ici_fsdp_parallelism: 1, ici_fsdp_transpose_parallelism: -1}
gemma3_12b_32768_4x_v6e256: *gemma2x
llama3_1_405b_8192_v5p_1024:
  {model_name: llama3.1-405b, per_device_batch_size: 2, max_target_length: 8192,
   remat_policy: custom, context: offload, mlpwo: offload, num_vocab_tiling: 4}
deepseek3_671b_v5p_1024:
  {model_name: deepseek3-671b, per_device_batch_size: 6, max_target_length: 8192,
   remat_policy: custom, decoder_layer_input: offload, out_proj: offload}
llama4_scout_dropless_v5p_256:
  {model_name: llama4-17b-16e, per_device_batch_size: 8, max_target_length: 8192,
   remat_policy: custom, decoder_layer_input: offload}
llama4_maverick_dropless_v5p_256:
  {<<: *llama8, model_name: llama4-17b-128e, ici_fsdp_parallelism: 32, ici_tensor_parallelism: 4}
