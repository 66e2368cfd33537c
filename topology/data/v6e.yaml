name: v6e
type_prefixes: [v6e]
type_units_per_chip: 1
devices_per_chip: 1
torus_axes: 2
shapes: [1x1, 2x2, 2x4, 4x4, 4x8, 8x8, 8x16, 16x16]
largest_slice_chips: 256
wrapping_length: 16
largest_single_host: 8
offered_by_gcloud: true
dcn_bandwidth_per_chip: 12.5GB/s
usable_hbm_per_device: 31.25GiB
hardware:
  ici: {bandwidth: 100GB/s, latency: 1us}
  dcn: {latency: 125us}
  chip:
    bf16_flops: 918e12
    int8_flops: 1836e12
    fp8_flops: 918e12
    mxu_width: 256
    hbm_size: 32GiB
    hbm_bandwidth: 1638GB/s
    pcie_bandwidth: 32GB/s
    sparse_cores: 2
  usd_per_chip_hour: 2.70
sources:
  shapes: Cloud TPU documentation; MaxText, accelerator_to_spec_map.py
  devices_per_chip: MaxText, accelerator_to_spec_map.py
  dcn_bandwidth_per_chip: Cloud TPU documentation
  usable_hbm_per_device: the limit in XLA's out-of-memory errors, as users quote them
  hardware.ici.bandwidth: Cloud TPU documentation
  hardware.ici.latency: How to Scale Your Model (jax-ml/scaling-book)
  hardware.dcn.latency: "estimate: a v4 copy to the host starts in 125 us (ayaka14732/tpu-v4-latency-numbers)"
  hardware.chip.bf16_flops: Cloud TPU documentation
  hardware.chip.int8_flops: Cloud TPU documentation
  hardware.chip.fp8_flops: Cloud TPU documentation
  hardware.chip.mxu_width: Cloud TPU documentation
  hardware.chip.hbm_size: Cloud TPU documentation
  hardware.chip.hbm_bandwidth: Cloud TPU documentation
  hardware.chip.pcie_bandwidth: How to Scale Your Model (jax-ml/scaling-book)
  hardware.chip.sparse_cores: JAX, pallas/mosaic/tpu_info.py
  hardware.usd_per_chip_hour: Cloud TPU price list, on demand, as quoted by others; recorded 2026-12
