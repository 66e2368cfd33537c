name: v3
type_prefixes: [v3]
type_units_per_chip: 2
devices_per_chip: 2
torus_axes: 2
shapes: [2x2, 4x4, 4x8, 8x8, 8x16, 16x16, 16x32, 32x32]
largest_slice_chips: 1024
wrapping_length: 32
wraps_only_as_pod: true
largest_single_host: 4
offered_by_gcloud: true
dcn_bandwidth_per_chip: 1.65GB/s
usable_hbm_per_device: 15.48GiB
hardware:
  ici: {bandwidth: 82GB/s, latency: 1us}
  dcn: {latency: 125us}
  chip:
    bf16_flops: 123e12
    int8_flops: 0
    fp8_flops: 0
    mxu_width: 128
    hbm_size: 32GiB
    hbm_bandwidth: 900GB/s
    pcie_bandwidth: 16GB/s
    core_bandwidth: 984GB/s
    sparse_cores: 0
  power: {idle: 123W, busy: 220W}
  usd_per_chip_hour: 2.00
sources:
  shapes: "estimate: only the smallest slice and the pod are documented"
  devices_per_chip: MaxText, accelerator_to_spec_map.py
  dcn_bandwidth_per_chip: "estimate: as v4"
  usable_hbm_per_device: the limit in XLA's out-of-memory errors, as users quote them
  hardware.ici.bandwidth: Jouppi et al., CACM 2020
  hardware.ici.latency: How to Scale Your Model (jax-ml/scaling-book)
  hardware.dcn.latency: "estimate: a v4 copy to the host starts in 125 us (ayaka14732/tpu-v4-latency-numbers)"
  hardware.chip.bf16_flops: Jouppi et al., CACM 2020
  hardware.chip.int8_flops: Cloud TPU documentation
  hardware.chip.fp8_flops: Cloud TPU documentation
  hardware.chip.mxu_width: Cloud TPU documentation
  hardware.chip.hbm_size: Cloud TPU documentation
  hardware.chip.hbm_bandwidth: Cloud TPU documentation
  hardware.chip.pcie_bandwidth: How to Scale Your Model (jax-ml/scaling-book)
  hardware.chip.core_bandwidth: "estimate: six times an ICI axis, as on tpu7x"
  hardware.chip.sparse_cores: "estimate: none that JAX can use"
  hardware.power: Cloud TPU documentation, the measured minimum and mean
  hardware.usd_per_chip_hour: "estimate: from older list prices; recorded 2026-12"
