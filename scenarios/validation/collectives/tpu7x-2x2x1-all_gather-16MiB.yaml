slice: {generation: tpu7x, topology: 2x2x1}
mesh: {axes: [z, square, core], ici: [1, 4, 2], placement: raster}
workload:
  ops:
    - {op: all_gather, size: 16MiB, over: [square]}
measured:
  time: 155.437us
  source: >-
    AI-Hypercomputer/accelerator-microbenchmarks@ecd4c82, Ironwood/guides/collectives/all_gather.md
    (table). SparseCore offload.
