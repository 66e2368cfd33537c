slice: {generation: v5e, topology: 8x4}
mesh: {axes: [y, x], ici: [4, 8], placement: raster}
workload:
  ops:
    - {op: all_gather, size: 128KiB, over: [y]}
measured:
  time: 8us
  source: >-
    jax-ml/scaling-book@0819a7d, sharding.md (text).
