slice: {generation: v5p, topology: 4x4x4}
mesh: {axes: [z, y, x], ici: [4, 4, 4], placement: raster}
workload:
  ops:
    - {op: all_reduce, size: 2GiB, over: [x]}
measured:
  time: 20.28ms
  source: >-
    jax-ml/scaling-book, assets/gpu/tpu-all-reduce-bw.png (read off plot).
