slice: {generation: tpu7x, topology: 2x2x1, node_count: 2}
mesh: {axes: [data, local], ici: [1, 8], dcn: [2, 1]}
workload:
  ops:
    - {op: all_reduce, size: 1024MB, over: [data]}
measured:
  time: 387.558ms
  source: >-
    elbertwang/google_support@651f370:dcn/v6e/results/tpu7x/DP-SCALING.md (the best of 10). Its rate
    is the bits of a host's 8 buffers over the time, with no ring factor.
