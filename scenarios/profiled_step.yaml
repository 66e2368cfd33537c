# A made-up profile of a training step, replayed with links of half the rate.
slice: {accelerator_type: v5p-32}
hardware:
  ici: {bandwidth: 50GB/s}
workload:
  profile: {file: ../examples/profile}
