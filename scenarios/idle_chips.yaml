# A short step in a loop that prints its loss every time, on batches whose shape keeps changing.
# Why are the chips idle?
slice:
  accelerator_type: v4-32
workload:
  ops:
    - {name: forward_backward, op: compute, time: 8ms}
    - {name: gradients, op: all_reduce, size: 64MiB}
job:
  steps: 1_000_000
  checkpoint_pause: 2s
  mean_time_between_failures: 4h
  dispatch_time: 2ms
  sync_every: 1
  compile_time: 40s
  recompile_every: 20_000
