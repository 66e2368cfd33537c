name: v5p
type_prefixes: [v5p]
type_units_per_chip: 2
devices_per_chip: 1
torus_axes: 3
shapes: [2x2x1, 2x2x2, 2x2x4, 2x4x4, 12x24x24, 16x20x28]
largest_slice_chips: 6144
twist_offered: true
largest_single_host: 4
offered_by_gcloud: true
dcn_bandwidth_per_chip: 6.25GB/s
usable_hbm_per_device: 95.73GiB
hardware:
  ici: {bandwidth: 100GB/s, latency: 1us}
  dcn: {latency: 125us}
  chip:
    bf16_flops: 459e12
    int8_flops: 918e12
    fp8_flops: 459e12
    mxu_width: 128
    hbm_size: 95GiB
    hbm_bandwidth: 2765GB/s
    pcie_bandwidth: 16GB/s
    sparse_cores: 4
  usd_per_chip_hour: 4.20
sources:
  shapes: Cloud TPU documentation; MaxText, accelerator_to_spec_map.py
  devices_per_chip: MaxText, accelerator_to_spec_map.py
  dcn_bandwidth_per_chip: Cloud TPU documentation
  usable_hbm_per_device: the limit in XLA's out-of-memory errors, as users quote them
  hardware.ici.bandwidth: Cloud TPU documentation; 4800 Gbps over six links
  hardware.ici.latency: How to Scale Your Model (jax-ml/scaling-book)
  hardware.dcn.latency: "estimate: a v4 copy to the host starts in 125 us (ayaka14732/tpu-v4-latency-numbers)"
  hardware.chip.bf16_flops: Cloud TPU documentation
  hardware.chip.int8_flops: Cloud TPU documentation
  hardware.chip.fp8_flops: Cloud TPU documentation
  hardware.chip.mxu_width: Cloud TPU documentation
  hardware.chip.hbm_size: Cloud TPU documentation
  hardware.chip.hbm_bandwidth: Cloud TPU documentation
  hardware.chip.pcie_bandwidth: How to Scale Your Model (jax-ml/scaling-book)
  hardware.chip.sparse_cores: Cloud TPU documentation
  hardware.usd_per_chip_hour: Cloud TPU price list, on demand, as quoted by others; recorded 2026-12
