name: v4
type_prefixes: [v4]
type_units_per_chip: 2
devices_per_chip: 1
torus_axes: 3
shapes: [2x2x1, 2x2x2, 2x2x4, 2x4x4]
largest_slice_chips: 4096
twist_offered: true
largest_single_host: 4
offered_by_gcloud: true
dcn_bandwidth_per_chip: 1.65GB/s
usable_hbm_per_device: 30.75GiB
hardware:
  ici: {bandwidth: 50GB/s, latency: 0.46us}
  dcn: {latency: 125us}
  chip:
    bf16_flops: 275e12
    int8_flops: 275e12
    fp8_flops: 0
    mxu_width: 128
    hbm_size: 32GiB
    hbm_bandwidth: 1200GB/s
    pcie_bandwidth: 16GB/s
    sparse_cores: 4
  power: {idle: 90W, busy: 170W}
  usd_per_chip_hour: 3.22
sources:
  shapes: Cloud TPU documentation; MaxText, accelerator_to_spec_map.py
  devices_per_chip: MaxText, accelerator_to_spec_map.py
  dcn_bandwidth_per_chip: Chowdhery et al., arXiv 2204.02311; a rate that was reached, not the NIC's
  usable_hbm_per_device: the limit in XLA's out-of-memory errors, as users quote them
  hardware.ici.bandwidth: Jouppi et al., arXiv 2304.01433, as quoted by others
  hardware.ici.latency: ayaka14732/tpu-v4-latency-numbers
  hardware.dcn.latency: "estimate: a v4 copy to the host starts in 125 us (ayaka14732/tpu-v4-latency-numbers)"
  hardware.chip.bf16_flops: Cloud TPU documentation
  hardware.chip.int8_flops: Cloud TPU documentation
  hardware.chip.fp8_flops: Cloud TPU documentation
  hardware.chip.mxu_width: Cloud TPU documentation
  hardware.chip.hbm_size: Cloud TPU documentation
  hardware.chip.hbm_bandwidth: Cloud TPU documentation
  hardware.chip.pcie_bandwidth: How to Scale Your Model (jax-ml/scaling-book)
  hardware.chip.sparse_cores: Jouppi et al., arXiv 2304.01433, as quoted by others
  hardware.power: Cloud TPU documentation, the measured minimum and mean
  hardware.usd_per_chip_hour: Cloud TPU price list, on demand, as quoted by others; recorded 2026-12
