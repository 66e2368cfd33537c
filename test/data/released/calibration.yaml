# From slicesim calibrate, on 16 measurements.
# Before the fit:
#   group         measurements  median error  9 in 10 within  worst
#   ici                      4          1.5%            3.4%   3.4%
#   dense                   11          4.5%           11.3%  13.0%
#   moe_or_8_bit             1          3.7%            3.7%   3.7%
# After it:
#   group         measurements  median error  9 in 10 within  worst
#   ici                      4          1.5%            3.4%   3.4%
#   dense                   11          4.5%           11.3%  13.0%
#   moe_or_8_bit             1          3.7%            3.7%   3.7%
hardware:
  calibration:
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
