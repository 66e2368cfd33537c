# Collectives that go round a dead link and through a slow one.
slice: {accelerator_type: v5p-128}
mesh: {axes: [z, y, x], ici: [4, 4, 4], placement: raster}
faults:
  - {kind: link_down, from: [0, 0, 0], to: [1, 0, 0]}
  - {kind: slow_link, from: [2, 2, 0], to: [2, 2, 1], factor: 0.5}
workload:
  ops:
    - {op: all_reduce, size: 256MiB}
    - {op: all_gather, size: 256MiB, over: [x]}
    - {op: all_gather, size: 256MiB, over: [z]}
    - {op: all_to_all, size: 64MiB}
