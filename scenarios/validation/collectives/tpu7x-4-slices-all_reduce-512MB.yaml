slice: {accelerator_type: tpu7x-8, node_count: 4}
mesh: {axes: [data, local], ici: [1, 8], dcn: [4, 1]}
workload:
  ops:
    - {op: all_reduce, size: 512MB, over: [data]}
measured:
  time: 287.944ms
  source: >-
    elbertwang/google_support, DP-SCALING.md gives 113.8 Gbit/s per host of 8 devices: the bits
    of their buffers over the time, with no ring factor.
