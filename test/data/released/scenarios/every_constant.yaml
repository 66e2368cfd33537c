# Every figure of the hardware and every constant, on a long job over two slices.
slice: {generation: v5p, topology: 2x2x2, wrap: [false, false, false], chips_per_host: 4, node_count: 2}
hardware:
  model: calibrated
  ici: {bandwidth: 90GB/s, latency: 1us}
  dcn: {bandwidth_per_host: 25GB/s, latency: 10us, oversubscription: 2}
  chip: {bf16_flops: 4e14, int8_flops: 8e14, fp8_flops: 4e14, mxu_width: 128, hbm_size: 95GiB,
         hbm_bandwidth: 2.7TB/s, pcie_bandwidth: 16GB/s, core_bandwidth: 1TB/s}
  usd_per_chip_hour: 4
  calibration:
    v5p:
      format_version: 1
      link_efficiency: 0.8
      routed_efficiency: 0.7
      launch_overhead: 5us
      step_latency: 1us
      dcn_launch_overhead: 100us
      dcn_message_latency: 20us
      dcn_efficiency: 0.8
      dcn_reduce_efficiency: 0.6
      dcn_doubling_efficiency: 0.7
      matmul_efficiency: 0.8
      attention_efficiency: 0.5
      hbm_efficiency: 0.8
      tensor_overlap: 0.3
      dcn_overlap: 0.6
mesh: {axes: [data, fsdp, tensor], ici: [1, 4, 2], dcn: [2, 1, 1], placement: optimized}
workload:
  train:
    dimensions: {layers: 4, hidden: 2048, heads: 16, kv_heads: 4, mlp_hidden: 8192, vocab: 32000}
    sequence_length: 2048
    per_device_batch: 2
    accumulation_steps: 2
    remat: custom
    keep: [query_proj]
    offload: [mlpwi]
    precision: int8
    input_tokens_per_second_per_host: 20_000
job: {steps: 100_000, checkpoint_every: 10, mean_time_between_failures: 1d, restart_time: 600s, seed: 3}
measured: {time: 1.7s, source: made up}
