slice: {generation: v6e, topology: 2x4}
workload:
  ops:
    - {op: all_reduce, size: 16MiB}
measured:
  time: 168.306us
  source: >-
    james0248/scaling-book@7c1fb5d, scaling_book/ch10.ipynb (text).
