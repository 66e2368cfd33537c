slice: {accelerator_type: tpu7x-8, node_count: 10}
mesh: {axes: [data, local], ici: [1, 8], dcn: [10, 1]}
workload:
  ops:
    - {op: all_reduce, size: 204.8MB, over: [data]}
measured:
  time: 159.844ms
  source: >-
    elbertwang/google_support, DP-SCALING.md gives 82.0 Gbit/s per host of 8 devices: the bits
    of their buffers over the time, with no ring factor.
