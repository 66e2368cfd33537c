slice: {generation: v6e, topology: 1x1}
workload:
  ops:
    - {op: compute, matmul: {m: 32, k: 16384, n: 16384, wide_result: true}}
measured:
  time: 349.21us
  source: >-
    R-Oliver/tpu-perf-model@0be8897:data/measurements.csv. A median of 20, timed from the host, less
    the measured time of a launch.
