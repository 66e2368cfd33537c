hardware:
  calibration:
    v4:
      format_version: 1
      link_efficiency: 0.87
      routed_efficiency: 0.88
      launch_overhead: 6us
      step_latency: 0.2us
      matmul_efficiency: 0.88
      attention_efficiency: 0.6
      hbm_efficiency: 0.7
      dcn_overlap: 0.5
    v5e:
      format_version: 1
      link_efficiency: 0.87
      routed_efficiency: 0.88
      launch_overhead: 6us
      step_latency: 0.2us
      matmul_efficiency: 0.88
      attention_efficiency: 0.5
      hbm_efficiency: 0.72
      tensor_overlap: 0.65
      dcn_overlap: 0.4
    v5p:
      format_version: 1
      link_efficiency: 0.87
      routed_efficiency: 0.88
      launch_overhead: 6us
      step_latency: 0.2us
      matmul_efficiency: 0.88
      attention_efficiency: 0.7
      hbm_efficiency: 0.8
      tensor_overlap: 0.2
      dcn_overlap: 0.3
    v6e:
      format_version: 1
      link_efficiency: 0.87
      routed_efficiency: 0.88
      launch_overhead: 6us
      step_latency: 0.2us
      matmul_efficiency: 0.8
      attention_efficiency: 0.9
      hbm_efficiency: 0.45
    tpu7x:
      format_version: 1
      link_efficiency: 0.87
      routed_efficiency: 0.88
      launch_overhead: 6us
      step_latency: 0.2us
      matmul_efficiency: 0.78
      attention_efficiency: 0.72
      hbm_efficiency: 0.75
      dcn_message_latency: 2ms
      dcn_efficiency: 0.58
      dcn_reduce_efficiency: 0.74
      dcn_doubling_efficiency: 0.72
