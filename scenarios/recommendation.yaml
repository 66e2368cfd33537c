# A made-up recommendation step, whose lookups run beside the dense layers of the batch before.
# What do SparseCores and a twisted torus gain?
slice:
  generation: v5p
  topology: 4x4x8
workload:
  ops:
    - {name: dense, op: compute, flops: 5e11}
    - {name: dense_gradients, op: all_reduce, size: 32MB}
    - {name: tables, op: embedding, ids: 100_000, rows: 200e6, width: 128, gradient: true, after: []}
sweep:
  vary:
    hardware.chip.sparse_cores: [4, 0]
    slice.twisted: [true, false]
