slice: {generation: v5e, topology: 1x1}
workload:
  ops:
    - {op: compute, matmul: {m: 144, k: 10736, n: 6624, wide_result: true}}
measured:
  time: 212.44us
  source: >-
    R-Oliver/tpu-perf-model@0be8897:data/measurements.csv. A median of 20, timed from the host, less
    the measured time of a launch.
