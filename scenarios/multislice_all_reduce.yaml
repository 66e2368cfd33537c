# A gradient all-reduce on four v5p-128 slices joined by DCN.
slice:
  accelerator_type: v5p-128
  node_count: 4
mesh:
  axes: [data, fsdp]
  ici: [1, 64]
  dcn: [4, 1]
workload:
  ops:
    - {name: backward, op: compute, time: 20ms}
    - {name: gradients, op: all_reduce, size: 1GiB, over: [data, fsdp]}
