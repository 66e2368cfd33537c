# Memory and overhead per row: 100,000 variants of one collective.
slice:
  accelerator_type: v5p-128
workload:
  ops:
    - {op: all_reduce, size: 1MiB}
sweep:
  vary:
    workload.ops[0].size: [1KiB, 4KiB, 16KiB, 64KiB, 256KiB, 1MiB, 4MiB, 16MiB, 64MiB, 256MiB]
    workload.ops[0].op: [all_reduce, reduce_scatter, all_gather, all_to_all, broadcast]
    slice.accelerator_type: [v4-128, v5p-128, v5e-64, v6e-64]
    hardware.ici.bandwidth: [10GB/s, 20GB/s, 30GB/s, 40GB/s, 50GB/s, 60GB/s, 70GB/s, 80GB/s,
                             90GB/s, 100GB/s]
    hardware.ici.latency: [0.2us, 0.4us, 0.6us, 0.8us, 1us, 1.2us, 1.4us, 1.6us, 1.8us, 2us]
    workload.repeat: [1, 2, 3, 4, 5]
