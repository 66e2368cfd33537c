# A dead link opens the ring that snakes through a slice without wraparound.
slice: {accelerator_type: v5e-16}
faults:
  - {kind: link_down, from: [0, 0], to: [1, 0]}
workload:
  ops:
    - {op: all_reduce, size: 256MiB}
