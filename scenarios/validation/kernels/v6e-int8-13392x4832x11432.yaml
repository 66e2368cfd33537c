slice: {generation: v6e, topology: 1x1}
workload:
  ops:
    - {op: compute, matmul: {m: 13392, k: 4832, n: 11432, precision: int8, wide_result: true}}
measured:
  time: 1114.78us
  source: >-
    R-Oliver/tpu-perf-model@0be8897:data/measurements.csv. A median of 20, timed from the host, less
    the measured time of a launch.
