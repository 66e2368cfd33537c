slice: {generation: v5e, topology: 1x1}
workload:
  ops:
    - {op: compute, matmul: {m: 2536, k: 16168, n: 824, precision: int8, wide_result: true}}
measured:
  time: 247.14us
  source: >-
    R-Oliver/tpu-perf-model@0be8897:data/measurements.csv. A median of 20, timed from the host, less
    the measured time of a launch.
