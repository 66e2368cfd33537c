# Google's DLRM step in MLPerf Training 2.0: 432 samples on each of 128 chips, with no pipelining.
# No constant is fitted to it.
slice:
  generation: v4
  topology: 4x4x8
workload:
  ops:
    # The 14 largest tables, with an id a sample in each. Assumed: no id comes twice.
    - {name: tables, op: embedding, ids: 6048, rows: 187_755_159, width: 128, gradient: true}
    # 6 FLOPs a sample for each of the 2.37 million weights of the two MLPs.
    - {name: dense, op: compute, flops: 6.13e9}
    # In bf16. Assumed: the other 12 tables, 1.57 million weights, are on every chip.
    - {name: dense_gradients, op: all_reduce, size: 7.86MB}
measured:
  time: 0.458ms
  source: >-
    mlcommons/training_results_v2.0@a6ae3e1:Google/results/research-tpu-v4-256-TF/dlrm/result_0.txt.
    The last 20 blocks of 3,794 steps took 34.78 s, with their evaluations.
