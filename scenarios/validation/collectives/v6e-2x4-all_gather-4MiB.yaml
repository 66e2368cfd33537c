slice: {generation: v6e, topology: 2x4}
workload:
  ops:
    - {op: all_gather, size: 4MiB}
measured:
  time: 44.784us
  source: >-
    james0248/scaling-book@7c1fb5d, scaling_book/ch10.ipynb (text). Read from the profile of a
    larger program.
