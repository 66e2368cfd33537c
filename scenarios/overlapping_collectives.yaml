# Two collectives on the same links slow each other; one on another axis is not disturbed.
slice:
  accelerator_type: v6e-256
mesh:
  axes: [fsdp, tensor]
  ici: [16, 16]
workload:
  ops:
    - {name: next_weights, op: all_gather, size: 256MiB, over: fsdp, after: []}
    - {name: last_gradients, op: reduce_scatter, size: 256MiB, over: fsdp, after: []}
    - {name: activations, op: all_gather, size: 256MiB, over: tensor, after: []}
    - {name: matmuls, op: compute, flops: 2e12, after: activations}
