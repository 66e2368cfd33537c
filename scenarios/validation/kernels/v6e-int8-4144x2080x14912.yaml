slice: {generation: v6e, topology: 1x1}
workload:
  ops:
    - {op: compute, matmul: {m: 4144, k: 2080, n: 14912, precision: int8, wide_result: true}}
measured:
  time: 254.38us
  source: >-
    R-Oliver/tpu-perf-model@0be8897:data/measurements.csv. A median of 20, timed from the host, less
    the measured time of a launch.
