slice: {generation: v5p, topology: 2x2x1}
mesh: {axes: [all], ici: [-1], placement: raster}
workload:
  ops:
    - {op: permute, size: 1MiB, pairs: [[0, 1]]}
measured:
  time: 16.94us
  source: >-
    marin-community/marin, https://github.com/marin-community/marin/issues/6736 (text).
    Pattern not stated; taken as one hop.
