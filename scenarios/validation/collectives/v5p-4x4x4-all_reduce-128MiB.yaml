slice: {generation: v5p, topology: 4x4x4}
mesh: {axes: [z, y, x], ici: [4, 4, 4], placement: raster}
workload:
  ops:
    - {op: all_reduce, size: 128MiB, over: [x]}
measured:
  time: 1.318ms
  source: >-
    jax-ml/scaling-book, assets/gpu/tpu-all-reduce-bw.png (read off plot).
