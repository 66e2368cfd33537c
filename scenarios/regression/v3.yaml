# Every collective on part of a v3 pod, and a small one that only latency limits.
slice: {accelerator_type: v3-32}
mesh: {axes: [data, model], ici: [-1, 8]}
workload:
  ops:
    - {op: all_reduce, size: 256MiB}
    - {op: reduce_scatter, size: 256MiB, over: [data]}
    - {op: all_gather, size: 256MiB, over: [model]}
    - {op: all_to_all, size: 64MiB}
    - {op: permute, size: 16MiB, over: [data]}
    - {op: broadcast, size: 64MiB}
    - {name: small, op: all_reduce, size: 4KiB}
    - {op: compute, flops: 1e12}
