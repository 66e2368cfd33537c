# Which shape of 256 chips, twisted or not, is fastest for an all-to-all?
slice:
  accelerator_type: v4-512
workload:
  ops:
    - {name: dispatch, op: all_to_all, size: 256MiB}
sweep:
  vary:
    slice.twisted: [false, true]
    slice.topology: all
