slice: {generation: tpu7x, topology: 2x2x4}
mesh: {axes: [z, host], ici: [4, 8], placement: raster}
workload:
  ops:
    - {op: all_to_all, size: 16MiB, over: [host]}
measured:
  time: 187.987us
  source: >-
    AI-Hypercomputer/accelerator-microbenchmarks,
    https://github.com/AI-Hypercomputer/accelerator-microbenchmarks/issues/73 (table).
    Topology inferred.
