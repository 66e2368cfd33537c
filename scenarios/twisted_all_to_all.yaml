# An expert-parallel all-to-all on a twisted torus. Compare with --set slice.twisted=false.
slice:
  generation: v5p
  topology: 4x4x8
  twisted: true
workload:
  ops:
    - {name: dispatch, op: all_to_all, size: 512MiB}
