# A JAX train step, compiled on a laptop for 16 devices, on two slices of 8.
# examples/jax_train_step.py wrote the dump.
slice:
  accelerator_type: v5p-16
  node_count: 2
mesh:
  axes: [data, fsdp]
  ici: [1, 8]
  dcn: [2, 1]
workload:
  hlo:
    file: ../examples/train_step.hlo
    as_tpu: true
