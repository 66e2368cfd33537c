slice: {generation: tpu7x, topology: 2x2x1}
workload:
  ops:
    - {op: compute, matmul: {m: 8192, k: 8192, n: 8192}}
measured:
  time: 1016.85us
  source: >-
    yangwhale/gpu-tpu-pedia@3fa9ce1:tpu/v7_perf/chay_gemm_benchmark_simple/results_v7_trace.csv.
    From a trace of one device.
