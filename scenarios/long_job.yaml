# About 90 days on three v5p pods. How often should it checkpoint, and where does the time go?
slice:
  accelerator_type: v5p-12288
  node_count: 3
mesh:
  axes: [data, fsdp]
  ici: [1, 6144]
  dcn: [3, 1]
workload:
  ops:
    - {name: forward_backward, op: compute, time: 12s}
    - {name: gradients, op: all_reduce, size: 16GiB, over: [data, fsdp]}
job:
  steps: 560_000
  checkpoint_every: 200
  checkpoint_pause: 10s
