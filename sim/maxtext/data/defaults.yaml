# The keys that the importer reads besides those of key_table.cc, with the values that they have in
# MaxText's own files at commit e591f30c. They stand in for keys that an older file lacks, or for
# all of that file.
base.yml:
  model_name: default
  override_model_config: false
  decoder_block: llama2
  global_parameter_scale: 1
  mlp_activations: [silu, linear]
  attention_type: global
  use_double_wide_mlp: false
  nope_layer_interval: -1
  inhomogeneous_layer_cycle_interval: 1
  scan_layers: true

  per_device_batch_size: 12
  remat_policy: full
  decoder_layer_input: device
  quantization: ""
  weight_quantization_calibration_method: absmax
  act_quantization_calibration_method: absmax
  weight_dtype: float32
  grad_dtype: float32
  mu_dtype: ""
  opt_type: adamw
  sparse_matmul: true
  capacity_factor: -1
  ragged_buffer_factor: -1
  use_ring_of_experts: false
  context_parallel_strategy: all_gather
  num_layers_per_pipeline_stage: 1
  num_pipeline_repeats: -1
  num_pipeline_microbatches: -1
  pipeline_delay_activation_forwarding: false
  use_dpo: false
  lora: {enable_lora: false, lora_rank: 0, lora_module_path: ""}

  compile_topology: ""
  compile_topology_num_slices: -1
  num_slices: -1
  ici_fsdp_parallelism: -1
  dcn_data_parallelism: -1
  allow_split_physical_axes: false
  custom_mesh: ""
  optimize_mesh_for_tpu_v6e: false
sft.yml: {}
dpo.yml: {use_dpo: true, model_name: qwen3-0.6b, per_device_batch_size: 2, max_target_length: 512}
