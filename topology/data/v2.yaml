name: v2
type_prefixes: [v2]
type_units_per_chip: 2
devices_per_chip: 2
torus_axes: 2
shapes: [2x2, 4x4, 8x8, 8x16, 16x16]
largest_slice_chips: 256
wrapping_length: 16
wraps_only_as_pod: true
largest_single_host: 4
offered_by_gcloud: true
dcn_bandwidth_per_chip: 1.65GB/s
usable_hbm_per_device: 7.48GiB
hardware:
  ici: {bandwidth: 62GB/s, latency: 1us}
  dcn: {latency: 125us}
  chip:
    bf16_flops: 46e12
    int8_flops: 0
    fp8_flops: 0
    mxu_width: 128
    hbm_size: 16GiB
    hbm_bandwidth: 716GB/s
    pcie_bandwidth: 16GB/s
    core_bandwidth: 744GB/s
    sparse_cores: 0
  usd_per_chip_hour: 1.50
sources:
  shapes: "estimate: only the smallest slice and the pod are documented"
  devices_per_chip: MaxText, accelerator_to_spec_map.py
  dcn_bandwidth_per_chip: "estimate: as v4"
  usable_hbm_per_device: the limit in XLA's out-of-memory errors, as users quote them
  hardware.ici.bandwidth: Jouppi et al., CACM 2020
  hardware.ici.latency: "estimate: as v3"
  hardware.dcn.latency: "estimate: a v4 copy to the host starts in 125 us (ayaka14732/tpu-v4-latency-numbers)"
  hardware.chip.bf16_flops: Jouppi et al., CACM 2020
  hardware.chip.int8_flops: Cloud TPU documentation
  hardware.chip.fp8_flops: Cloud TPU documentation
  hardware.chip.mxu_width: Cloud TPU documentation
  hardware.chip.hbm_size: Cloud TPU documentation
  hardware.chip.hbm_bandwidth: JAX, tpu_info.py
  hardware.chip.pcie_bandwidth: "estimate: as v3"
  hardware.chip.core_bandwidth: "estimate: six times an ICI axis, as on tpu7x"
  hardware.chip.sparse_cores: "estimate: none that JAX can use"
  hardware.usd_per_chip_hour: "estimate: from older list prices; recorded 2026-12"
