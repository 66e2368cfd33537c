# A mixture of experts on 8x16 chips. JAX gives the 16-chip ring to `expert`, and leaves `tensor`
# on open lines. The search folds those into 2x4 blocks.
slice:
  accelerator_type: v6e-128
mesh:
  axes: [tensor, expert]
  ici: [8, 16]
  placement: optimized
workload:
  train:
    model: mixtral-8x7b
    dimensions: {experts: 16}
    sequence_length: 4096
    global_batch: 64
