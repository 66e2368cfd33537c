slice: {accelerator_type: v5p-8, node_count: 2}
workload:
  hlo: {file: step.hlo, trip_count: 2, as_tpu: false}
