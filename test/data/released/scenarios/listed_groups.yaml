# Groups and pairs by rank, on an open 4x4 slice: rank r is chip [r % 4, r / 4].
slice:
  accelerator_type: v5e-16
mesh:
  axes: [chips]
  placement: raster
workload:
  repeat: 10
  ops:
    - {name: unequal, op: all_reduce, size: 64MiB, groups: [[0, 1, 4, 5], [8, 9, 10, 11, 12, 13, 14, 15]]}
    - {name: hand_over, op: permute, size: 16MiB, pairs: [[0, 8], [1, 9]]}
    - {name: everyone, op: broadcast, size: 16MiB}
