# From slicesim calibrate --from-prior scenarios/validation, by scripts/validate.
# Every error is with the measurement's source left out of the fit.
groups:
- {group: ici, measurements: 60, median_error: 0.242, nine_in_ten_error: 0.652, worst_error: 1.974}
- {group: dcn, measurements: 18, median_error: 0.05, nine_in_ten_error: 0.154, worst_error: 0.241}
- {group: compute, measurements: 41, median_error: 0.146, nine_in_ten_error: 0.295, worst_error: 0.356}
- {group: dense, measurements: 53, median_error: 0.04, nine_in_ten_error: 0.135, worst_error: 0.189}
- {group: moe_or_8_bit, measurements: 32, median_error: 0.056, nine_in_ten_error: 0.153, worst_error: 0.298}
- {group: untuned, measurements: 28, median_error: 0.075, nine_in_ten_error: 0.19, worst_error: 0.191}
- {group: throughput, measurements: 51, median_error: 0.157, nine_in_ten_error: 0.283, worst_error: 0.432}
- {group: inter_token, measurements: 47, median_error: 0.205, nine_in_ten_error: 0.362, worst_error: 0.427}
- {group: first_token, measurements: 17, median_error: 0.11, nine_in_ten_error: 0.39, worst_error: 0.588}
- {group: pairs, measurements: 86, median_error: 0.025, nine_in_ten_error: 0.104, worst_error: 0.293}
- {group: peak_memory, measurements: 35, median_error: 0.033, nine_in_ten_error: 0.064, worst_error: 0.101}
- {group: ran, measurements: 113, median_error: 0, nine_in_ten_error: 0, worst_error: 0.051}
- {group: ran_out, measurements: 12, median_error: 0, nine_in_ten_error: 0, worst_error: 0}
support:
- group: ici
  support:
    measurements: 60
    factor: 1.58
    reach:
      chips_per_slice: [4, 256]
      all_gather: [1, 1]
      bytes: [4096, 34359740000]
      all_to_all: [1, 1]
      all_reduce: [1, 1]
      reduce_scatter: [1, 1]
      permute: [1, 1]
    sources: 9
    generations: [tpu7x, v2, v4, v5e, v5p, v6e]
    alone: 0.42
- group: dcn
  support:
    measurements: 18
    factor: 1.18
    reach:
      chips_per_slice: [4, 4]
      slices: [2, 10]
      all_reduce: [1, 1]
      bytes: [67108860, 2147484000]
      reduce_scatter: [1, 1]
      all_gather: [1, 1]
      permute: [1, 1]
    sources: 1
    generations: [tpu7x]
    alone: 1
- group: compute
  support:
    measurements: 41
    factor: 1.33
    reach: {}
    sources: 3
    generations: [tpu7x, v5e, v6e]
    alone: 0.85
- group: dense
  support:
    measurements: 53
    factor: 1.15
    reach:
      chips_per_slice: [8, 2048]
      slices: [1, 32]
      parameters: [8030261000, 1031469000000]
      sequence_length: [1024, 131072]
      tokens_per_device: [2048, 40960]
      context_axis: [8, 8]
      tensor_axis: [4, 16]
    sources: 3
    generations: [tpu7x, v4, v5e, v5p, v6e]
    alone: 0.45
- group: moe_or_8_bit
  support:
    measurements: 32
    factor: 1.18
    reach:
      chips_per_slice: [4, 512]
      slices: [1, 1]
      parameters: [23576780000, 671026400000]
      sequence_length: [2048, 131072]
      tokens_per_device: [6144, 147456]
      tensor_axis: [2, 8]
      expert_axis: [2, 2]
      context_axis: [8, 8]
    sources: 3
    generations: [tpu7x, v5p, v6e]
    alone: 0.062
- group: untuned
  support:
    measurements: 28
    factor: 1.24
    reach:
      chips_per_slice: [4, 2048]
      slices: [1, 4]
      parameters: [122702600, 298786100000]
      sequence_length: [2048, 32768]
      tokens_per_device: [64, 49152]
      tensor_axis: [2, 32]
      expert_axis: [4, 8]
    sources: 6
    generations: [tpu7x, v3, v4, v5e, v5p, v6e]
    alone: 0.46
- group: throughput
  support:
    measurements: 51
    factor: 1.76
    reach:
      tensor_axis: [2, 8]
    sources: 8
    generations: [tpu7x, v6e]
    alone: 0
- group: inter_token
  support:
    measurements: 47
    factor: 1.75
    reach:
      tensor_axis: [4, 8]
    sources: 7
    generations: [tpu7x, v6e]
    alone: 0
- group: first_token
  support:
    measurements: 17
    factor: 2.43
    reach:
      tensor_axis: [4, 8]
    sources: 7
    generations: [tpu7x, v6e]
    alone: 0
- group: pairs
  support:
    measurements: 86
    factor: 1.22
    reach: {}
    sources: 0
    generations: []
    alone: 0
