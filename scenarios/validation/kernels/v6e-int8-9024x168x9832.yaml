slice: {generation: v6e, topology: 1x1}
workload:
  ops:
    - {op: compute, matmul: {m: 9024, k: 168, n: 9832, precision: int8, wide_result: true}}
measured:
  time: 253.12us
  source: >-
    R-Oliver/tpu-perf-model@0be8897:data/measurements.csv. A median of 20, timed from the host, less
    the measured time of a launch.
