slice: {generation: v5e, topology: 1x1}
workload:
  ops:
    - {op: compute, matmul: {m: 7432, k: 3664, n: 5056, wide_result: true}}
measured:
  time: 1494.74us
  source: >-
    R-Oliver/tpu-perf-model@0be8897:data/measurements.csv. A median of 20, timed from the host, less
    the measured time of a launch.
