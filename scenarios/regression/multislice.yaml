# Every collective across slices, and two that share the NICs.
slice: {accelerator_type: tpu7x-16, node_count: 4}
mesh: {axes: [data, fsdp], ici: [1, 16], dcn: [4, 1]}
workload:
  ops:
    - {op: all_reduce, size: 256MiB}
    - {op: reduce_scatter, size: 64MiB, over: [data]}
    - {op: all_gather, size: 64MiB, over: [data]}
    - {op: all_to_all, size: 16MiB}
    - {name: weights, op: broadcast, size: 64MiB}
    - {name: activations, op: permute, size: 16MiB, over: [data], after: [weights]}
    - {name: gradients, op: all_reduce, size: 16MiB, over: [data], after: [weights]}
