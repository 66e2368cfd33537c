# From slicesim calibrate, on 85 measurements.
# Before the fit:
#   group         measurements  median error  9 in 10 within  worst
#   ici                     26          1.9%           29.1%  31.1%
#   dcn                     11          2.9%           15.1%  21.5%
#   dense                   43          1.1%            5.3%  13.0%
#   moe_or_8_bit             5          0.8%            3.7%   3.7%
# After it:
#   group         measurements  median error  9 in 10 within  worst
#   ici                     26          1.9%           29.1%  31.1%
#   dcn                     11          2.9%           15.1%  21.5%
#   dense                   43          1.1%            5.3%  13.0%
#   moe_or_8_bit             5          0.8%            3.7%   3.7%
# Still more than 20% off:
#    error  scenario
#   +21.5%  collectives/tpu7x-2-slices-permute-1GiB.yaml
#   -31.1%  collectives/v6e-16x16-all_reduce-578MiB.yaml
#   -30.8%  collectives/v6e-2x4-all_gather-4MiB.yaml
#   +29.1%  collectives/v6e-2x4-all_reduce-4MiB.yaml
hardware:
  calibration:
    tpu7x:
      format_version: 1
      link_efficiency: 0.9              # +-2.2%, from 6 measurements
      routed_efficiency: 1              # +-4.4%, from 1 measurement; at its limit
      launch_overhead: 10.2 us          # +-8.8%, from 17 measurements
      # step_latency is not determined and stays 498 ns: the measurements hardly depend on it
      dcn_launch_overhead: 7.05 ms      # +-10.0%, from 11 measurements
      # dcn_message_latency is not determined and stays 100 us: the measurements hardly depend on it
      dcn_efficiency: 0.622             # +-2.2%, from 11 measurements
      dcn_reduce_efficiency: 0.713      # +-2.9%, from 5 measurements
      dcn_doubling_efficiency: 0.718    # +-1.9%, from 2 measurements
      matmul_efficiency: 0.803          # +-4.5%, from 5 measurements
      attention_efficiency: 0.566       # +-3.3%, from 5 measurements
      hbm_efficiency: 0.61              # +-19.0%, from 5 measurements
      # Not determined, since no measurement depends on them: tensor_overlap, dcn_overlap
    v4:
      format_version: 1
      link_efficiency: 0.825            # +-8.5%, from 4 measurements
      routed_efficiency: 0.902          # +-9.1%, from 2 measurements
      launch_overhead: 8.45 us          # +-13.0%, from 4 measurements
      # step_latency is not determined and stays 498 ns: the measurements cannot tell it from the other constants
      # dcn_launch_overhead is not determined and stays 7.05 ms: the measurements hardly depend on it
      # dcn_message_latency is not determined and stays 100 us: the measurements hardly depend on it
      # dcn_efficiency is not determined and stays 0.622: the measurements cannot tell it from the other constants
      # dcn_reduce_efficiency is not determined and stays 0.713: the measurements hardly depend on it
      # dcn_doubling_efficiency is not determined and stays 0.644: the measurements cannot tell it from the other constants
      matmul_efficiency: 0.845          # +-7.0%, from 4 measurements
      # attention_efficiency is not determined and stays 0.65: the measurements cannot tell it from the other constants
      # hbm_efficiency is not determined and stays 0.7: the measurements cannot tell it from the other constants
      dcn_overlap: 0.796                # +-52.0%, from 3 measurements
      # Not determined, since no measurement depends on them: tensor_overlap
    v5e:
      format_version: 1
      link_efficiency: 0.843            # +-2.8%, from 6 measurements
      launch_overhead: 1.42 us          # +-43.0%, from 6 measurements
      step_latency: 498 ns              # +-27.0%, from 6 measurements
      # dcn_launch_overhead is not determined and stays 7.05 ms: the measurements hardly depend on it
      # dcn_message_latency is not determined and stays 100 us: the measurements hardly depend on it
      # dcn_efficiency is not determined and stays 0.622: the measurements cannot tell it from the other constants
      # dcn_reduce_efficiency is not determined and stays 0.713: the measurements cannot tell it from the other constants
      dcn_doubling_efficiency: 0.644    # +-11.0%, from 10 measurements
      matmul_efficiency: 0.903          # +-7.5%, from 16 measurements
      # attention_efficiency is not determined and stays 0.65: the measurements cannot tell it from the other constants
      # hbm_efficiency is not determined and stays 0.7: the measurements cannot tell it from the other constants
      tensor_overlap: 0.91              # +-6.3%, from 5 measurements
      dcn_overlap: 0.608                # +-51.0%, from 13 measurements
      # Not determined, since no measurement depends on them: routed_efficiency
    v5p:
      format_version: 1
      link_efficiency: 0.796            # +-2.0%, from 4 measurements
      launch_overhead: 2.39 us          # +-25.0%, from 4 measurements
      # step_latency is not determined and stays 498 ns: the measurements hardly depend on it
      # dcn_launch_overhead is not determined and stays 7.05 ms: the measurements hardly depend on it
      # dcn_message_latency is not determined and stays 100 us: the measurements hardly depend on it
      # dcn_efficiency is not determined and stays 0.622: the measurements cannot tell it from the other constants
      # dcn_reduce_efficiency is not determined and stays 0.713: the measurements hardly depend on it
      matmul_efficiency: 0.874          # +-4.3%, from 12 measurements
      # attention_efficiency is not determined and stays 0.65: the measurements cannot tell it from the other constants
      # hbm_efficiency is not determined and stays 0.7: the measurements cannot tell it from the other constants
      tensor_overlap: 0.538             # +-32.0%, from 11 measurements
      # dcn_overlap is not determined and stays 0.796: the measurements hardly depend on it
      # Not determined, since no measurement depends on them: routed_efficiency,
      #   dcn_doubling_efficiency
    v6e:
      format_version: 1
      link_efficiency: 0.868            # +-15.0%, from 6 measurements
      launch_overhead: 3.84 us          # +-49.0%, from 6 measurements
      # step_latency is not determined and stays 498 ns: the measurements cannot tell it from the other constants
      # dcn_launch_overhead is not determined and stays 7.05 ms: the measurements hardly depend on it
      # dcn_message_latency is not determined and stays 100 us: the measurements hardly depend on it
      # dcn_efficiency is not determined and stays 0.622: the measurements hardly depend on it
      # dcn_reduce_efficiency is not determined and stays 0.713: the measurements hardly depend on it
      matmul_efficiency: 0.78           # +-5.0%, from 11 measurements
      attention_efficiency: 0.8         # +-15.0%, from 11 measurements
      hbm_efficiency: 0.537             # +-6.7%, from 11 measurements
      # dcn_overlap is not determined and stays 0.608: the measurements hardly depend on it
      # Not determined, since no measurement depends on them: routed_efficiency,
      #   dcn_doubling_efficiency, tensor_overlap
