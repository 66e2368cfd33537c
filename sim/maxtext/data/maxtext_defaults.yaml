# The MaxText keys that the importer reads, with the values that they have in MaxText's base.yml at
# commit e591f30c. They stand in for keys that an older base.yml lacks, or for all of that file.
model_name: default
override_model_config: false
decoder_block: llama2
global_parameter_scale: 1
base_num_decoder_layers: 16
base_emb_dim: 2048
base_num_query_heads: 16
base_num_kv_heads: 16
head_dim: 128
base_mlp_dim: 7168
mlp_activations: [silu, linear]
vocab_size: 32000
logits_via_embedding: false
num_experts: 1
num_experts_per_tok: 1
base_moe_mlp_dim: -1
shared_experts: 0
first_num_dense_layers: 0
attention_type: global
q_lora_rank: 0
kv_lora_rank: 512
qk_nope_head_dim: 128
qk_rope_head_dim: 64
v_head_dim: 128

per_device_batch_size: 12
max_target_length: 2048
gradient_accumulation_steps: 1
remat_policy: full
quantization: ""
weight_dtype: float32
grad_dtype: float32
mu_dtype: ""
opt_type: adamw
num_layers_per_pipeline_stage: 1
num_pipeline_repeats: -1
num_pipeline_microbatches: -1
pipeline_delay_activation_forwarding: false

compile_topology: ""
compile_topology_num_slices: -1
num_slices: -1
mesh_axes: [diloco, data, stage, fsdp, fsdp_transpose, context, context_usp_ulysses,
            context_autoregressive, tensor, tensor_sequence, expert, autoregressive]
ici_fsdp_parallelism: -1
dcn_data_parallelism: -1
allow_split_physical_axes: false
custom_mesh: ""
optimize_mesh_for_tpu_v6e: false
