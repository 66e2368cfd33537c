# Every algorithm that a scenario can ask for, on axes of unequal length.
slice: {generation: v5p, topology: 4x4x8}
workload:
  ops:
    - {name: ring, op: all_reduce, size: 64MiB, algorithm: ring}
    - {name: bidirectional_ring, op: all_reduce, size: 64MiB, algorithm: bidirectional_ring}
    - {name: torus, op: all_reduce, size: 64MiB, algorithm: torus}
    - {name: breadth_first, op: all_reduce, size: 64MiB, algorithm: breadth_first}
    - {name: halving_doubling, op: all_reduce, size: 64MiB, algorithm: halving_doubling}
    - {name: snake_ring, op: all_reduce, size: 64MiB, algorithm: snake_ring}
