slice: {generation: v5e, topology: 8x16}
mesh: {axes: [y, x], ici: [16, 8], placement: raster}
workload:
  ops:
    - {op: all_gather, size: 128KiB, over: [y]}
measured:
  time: 15.42us
  source: >-
    jax-ml/scaling-book, assets/img/all-gather-bandwidth.png (read off plot).
