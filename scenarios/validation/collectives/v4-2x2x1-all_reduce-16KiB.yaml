slice: {generation: v4, topology: 2x2x1}
workload:
  ops:
    - {op: all_reduce, size: 16KiB}
measured:
  time: 12.6029us
  source: >-
    ayaka14732/pallas-tpu-tutorial@ff8867c, chapter02/07_collectives/README.md (table).
