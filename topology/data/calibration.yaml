hardware:
  calibration:
    v4:
      format_version: 1
      link_efficiency: 0.87
      routed_efficiency: 0.88
      launch_overhead: 6us
      step_latency: 0.2us
      matmul_efficiency: 0.8
      attention_efficiency: 0.45
      hbm_efficiency: 0.8
    v5e:
      format_version: 1
      link_efficiency: 0.87
      routed_efficiency: 0.88
      launch_overhead: 6us
      step_latency: 0.2us
      matmul_efficiency: 0.8
      attention_efficiency: 0.45
      hbm_efficiency: 0.8
    v5p:
      format_version: 1
      link_efficiency: 0.87
      routed_efficiency: 0.88
      launch_overhead: 6us
      step_latency: 0.2us
      matmul_efficiency: 0.8
      attention_efficiency: 0.45
      hbm_efficiency: 0.8
    v6e:
      format_version: 1
      link_efficiency: 0.87
      routed_efficiency: 0.88
      launch_overhead: 6us
      step_latency: 0.2us
      matmul_efficiency: 0.8
      attention_efficiency: 0.45
      hbm_efficiency: 0.8
    tpu7x:
      format_version: 1
      link_efficiency: 0.87
      routed_efficiency: 0.88
      launch_overhead: 6us
      step_latency: 0.2us
      matmul_efficiency: 0.8
      attention_efficiency: 0.45
      hbm_efficiency: 0.8
      dcn_message_latency: 2ms
      dcn_efficiency: 0.58
      dcn_reduce_efficiency: 0.74
      dcn_doubling_efficiency: 0.72
