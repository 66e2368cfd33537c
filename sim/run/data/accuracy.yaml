# From slicesim accuracy scenarios/validation. scripts/validate writes this file.
groups:
- group: ici
  measurements: 26
  median_error: 0.019
  nine_in_ten_error: 0.291
  worst_error: 0.311
- group: dcn
  measurements: 11
  median_error: 0.029
  nine_in_ten_error: 0.151
  worst_error: 0.215
- group: dense
  measurements: 43
  median_error: 0.011
  nine_in_ten_error: 0.053
  worst_error: 0.13
- group: moe_or_8_bit
  measurements: 5
  median_error: 0.008
  nine_in_ten_error: 0.037
  worst_error: 0.037
coverage:
- generation: tpu7x
  most_chips_per_slice: 256
  most_slices: 10
- generation: v4
  most_chips_per_slice: 128
  most_slices: 8
- generation: v5e
  most_chips_per_slice: 256
  most_slices: 32
- generation: v5p
  most_chips_per_slice: 2048
  most_slices: 2
- generation: v6e
  most_chips_per_slice: 256
  most_slices: 2
