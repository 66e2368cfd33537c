slice: {generation: v4, topology: 2x4x4}
mesh:
  axes: [group, member]
  ici: [4, 8]
  placement: explicit
  devices: [[0, 0, 0], [0, 0, 1], [0, 1, 1], [0, 1, 0], [1, 1, 0], [1, 1, 1], [1, 0, 1], [1, 0, 0],
            [0, 0, 2], [0, 0, 3], [0, 1, 3], [0, 1, 2], [1, 1, 2], [1, 1, 3], [1, 0, 3], [1, 0, 2],
            [0, 2, 0], [0, 2, 1], [0, 3, 1], [0, 3, 0], [1, 3, 0], [1, 3, 1], [1, 2, 1], [1, 2, 0],
            [0, 2, 2], [0, 2, 3], [0, 3, 3], [0, 3, 2], [1, 3, 2], [1, 3, 3], [1, 2, 3], [1, 2, 2]]
workload:
  ops:
    - {op: permute, size: 24KiB, over: [member]}
measured:
  time: 2.62667us
  source: >-
    GianluigiVitale/glm-tpu@01b021e:docs/greenfield/PERFORMANCE_LOG.md. One of a chain of 75, timed
    from the host, less a control. The groups follow glm_tpu/greenfield/topology/groups.py.
