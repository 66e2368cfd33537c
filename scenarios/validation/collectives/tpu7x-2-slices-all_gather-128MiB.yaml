slice: {accelerator_type: tpu7x-8, node_count: 2}
mesh: {axes: [data, local], ici: [1, 8], dcn: [2, 1]}
workload:
  ops:
    - {op: all_gather, size: 128MiB, over: [data]}
measured:
  time: 24.7906ms
  source: >-
    elbertwang/google_support, RESULTS.md gives 173.25 Gbit/s per host of 8 devices: the bits
    of their shards over the time, with no ring factor.
