slice: {generation: v6e, topology: 1x1}
workload:
  ops:
    - {op: compute, matmul: {m: 10848, k: 2120, n: 10848, wide_result: true}}
measured:
  time: 727.87us
  source: >-
    R-Oliver/tpu-perf-model@0be8897:data/measurements.csv. A median of 20, timed from the host, less
    the measured time of a launch.
