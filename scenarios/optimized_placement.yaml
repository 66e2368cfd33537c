# JAX lays each tensor group on an open line of 4 chips. The search folds it into a 2x2 ring.
slice:
  accelerator_type: v6e-256
mesh:
  axes: [fsdp, tensor]
  ici: [64, 4]
  allow_split_physical_axes: true
  placement: optimized
workload:
  ops:
    - {name: activations, op: all_gather, size: 256MiB, over: tensor}
