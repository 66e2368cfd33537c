slice: {generation: tpu7x, topology: 2x2x1}
workload:
  ops:
    - {op: compute, matmul: {m: 8, k: 5120, n: 76032}}
measured:
  time: 290.27us
  source: >-
    vllm-project/tpu-inference@93aca41:profiles/plugins/profile/2026_01_11_21_26_41/t1v-n-9eb622fc-w-0.trace.json.gz.
    A fusion in a served model, taken as a bare product. The generation is inferred.
