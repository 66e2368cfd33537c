slice: {generation: tpu7x, topology: 4x8x8}
mesh: {axes: [data, fsdp], ici: [4, 128], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 80, hidden: 4096, heads: 64, kv_heads: 8, head_dim: 128, mlp_hidden: 13312,
                 vocab: 120832, experts: 192, experts_per_token: 8, expert_mlp_hidden: 1536,
                 shared_experts: 1, dense_layers: 1, mtp_layers: 1}
    sequence_length: 4096
    global_batch: 6144
    remat: custom
    state_bytes_per_parameter: 12
    offload: [decoder_layer_input]
measured:
  time: 23.5553s
  peak_memory: 91.94GiB
  series: hunyuan3-tokamax
  source: >-
    yangwhale/gpu-tpu-pedia@3fa9ce1:tpu/Hunyuan3-295B-Pretraining/TUNING-v7.en.md. MaxText with
    mu_dtype=bfloat16 grad_dtype=bfloat16 use_custom_sort_vjp=True use_tokamax_gmm=True, tiles
    512,2048,1536.
