slice: {accelerator_type: tpu7x-8, node_count: 2}
mesh: {axes: [data, local], ici: [1, 8], dcn: [2, 1]}
workload:
  ops:
    - {op: all_reduce, size: 64MiB, over: [data]}
measured:
  time: 27.561ms
  source: >-
    elbertwang/google_support, RESULTS.md gives 155.835 Gbit/s per host of 8 devices: the bits
    of their buffers over the time, with no ring factor.
