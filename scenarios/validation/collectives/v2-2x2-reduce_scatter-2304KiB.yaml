slice: {generation: v2, topology: 2x2}
mesh: {axes: [d], ici: [8]}
workload:
  ops:
    - {op: reduce_scatter, size: 2304KiB, over: [d]}
measured:
  time: 34.5656us
  source: >-
    openxla/xprof@2bd1d30:demo/plugins/profile/Cloud-TPU/10.240.1.50.pod_viewer.json. A median over
    three steps of a training run, so it includes waiting for the slowest core. The group's size is
    inferred from the shapes.
