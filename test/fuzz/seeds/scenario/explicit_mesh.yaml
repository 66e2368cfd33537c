slice: {accelerator_type: v5e-4, wrap: [true, false]}
mesh: {axes: [a, b], ici: [2, 2], placement: explicit, devices: [[0, 0], [0, 1], [1, 1], [1, 0]]}
workload: {ops: [{op: ppermute, size: 1MB, shift: -1}]}
