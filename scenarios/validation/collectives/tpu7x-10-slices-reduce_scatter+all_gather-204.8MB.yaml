slice: {generation: tpu7x, topology: 2x2x1, node_count: 10}
mesh: {axes: [data, local], ici: [1, 8], dcn: [10, 1]}
workload:
  ops:
    - {op: reduce_scatter, size: 204.8MB, over: [data]}
    - {op: all_gather, size: 204.8MB, over: [data]}
measured:
  time: 198.895ms
  source: >-
    elbertwang/google_support@651f370:dcn/v6e/results/tpu7x/DP-SCALING.md (the best of 10). Its rate
    is the bits of a host's 8 buffers over the time, with no ring factor.
