slice: {generation: v5p, topology: 4x4x8, twisted: true, chips_per_host: 4, node_count: 2}
hardware: {model: ideal, ici: &link {bandwidth: 100GB/s, latency: 1us}, dcn: {latency: 0}}
mesh: {axes: [data, y], ici: [-1, 4], dcn: [2, 1], placement: raster}
workload:
  repeat: 2
  ops:
    - &sum {name: a, op: psum, size: 1GiB, over: y, algorithm: ring}
    - {<<: *sum, name: b, after: []}
    - {op: permute, size: 1e6, pairs: [[0, 1], [1, 2]], after: [a, b]}
    - {op: all_to_all, size: 1_000, groups: [[0, 1], [4, 5]]}
    - {op: compute, flops: 1e12}
faults:
  - {kind: slow_link, from: [0, 0, 0], to: [0, 1, 0], factor: 0.5, at: 1ms, until: 2ms}
  - {kind: switch_down, axis: z, slice: 1}
  - {kind: slow_host, host: 1, factor: 0.5}
