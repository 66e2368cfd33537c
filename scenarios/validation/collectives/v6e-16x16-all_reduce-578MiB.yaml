slice: {generation: v6e, topology: 16x16}
workload:
  ops:
    - {op: all_reduce, size: 578MiB}
measured:
  time: 5.1214ms
  source: >-
    AI-Hypercomputer/tpu-recipes@e6c318b, microbenchmarks/trillium/collectives/README.md (log line).
    Timed from the host, on JAX 0.4.37.
