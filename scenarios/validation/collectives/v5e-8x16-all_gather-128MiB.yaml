slice: {generation: v5e, topology: 8x16}
mesh: {axes: [y, x], ici: [16, 8], placement: raster}
workload:
  ops:
    - {op: all_gather, size: 128MiB, over: [y]}
measured:
  time: 1.5ms
  source: >-
    jax-ml/scaling-book, assets/img/all-gather-bandwidth.png (read off plot).
