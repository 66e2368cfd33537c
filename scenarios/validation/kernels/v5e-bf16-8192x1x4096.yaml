slice: {generation: v5e, topology: 1x1}
workload:
  ops:
    - {op: compute, matmul: {m: 8192, k: 1, n: 4096, wide_result: true}}
measured:
  time: 214.04us
  source: >-
    R-Oliver/tpu-perf-model@0be8897:data/measurements.csv. A median of 20, timed from the host, less
    the measured time of a launch.
