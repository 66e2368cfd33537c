slice: {generation: tpu7x, topology: 4x4x4}
mesh: {axes: [fsdp, tensor], ici: [64, 2], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 80, hidden: 4096, heads: 64, kv_heads: 8, head_dim: 128, mlp_hidden: 13312,
                 vocab: 120832, experts: 192, experts_per_token: 8, expert_mlp_hidden: 1536,
                 shared_experts: 1, dense_layers: 1, mtp_layers: 1}
    sequence_length: 4096
    global_batch: 1792
    remat: custom
    precision: fp8
    state_bytes_per_parameter: 12
    offload: [decoder_layer_input]
measured:
  out_of_memory: true
  source: >-
    yangwhale/gpu-tpu-pedia@3fa9ce1:tpu/Hunyuan3-295B-Pretraining/EXPERIMENT-LOG.md. MaxText with
    mu_dtype=bfloat16 grad_dtype=bfloat16 use_custom_sort_vjp=True use_tokamax_gmm=True, tiles
    512,2048,1536; xla_tpu_dvfs_p_state=7 quantization=fp8_full shard_exp_on_fsdp=True; weight
    calibration fixed (fp8 gathers).
