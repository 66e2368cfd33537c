slice: {generation: v6e, topology: 2x4}
mesh: {axes: [all], ici: [-1], placement: raster}
workload:
  ops:
    - {op: permute, size: 64MiB, pairs: [[0, 1]]}
measured:
  time: 776.34us
  source: >-
    marin-community/marin, https://github.com/marin-community/marin/issues/6736 (text).
    Pattern not stated; taken as one hop.
