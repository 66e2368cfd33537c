slice: {generation: tpu7x, topology: 2x2x1, node_count: 2}
mesh: {axes: [data, local], ici: [1, 8], dcn: [2, 1]}
workload:
  ops:
    - {op: permute, size: 256MiB, pairs: [[0, 8], [1, 9], [2, 10], [3, 11], [4, 12], [5, 13], [6,
       14], [7, 15]]}
measured:
  time: 48.4035ms
  source: >-
    elbertwang/google_support, dcn/RESULTS.md (a median). Its rate is the bits of a host's 8 buffers
    over the time, with no ring factor.
