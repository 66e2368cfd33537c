name: tpu7x
type_prefixes: [tpu7x]
type_units_per_chip: 2
devices_per_chip: 2
torus_axes: 3
shapes: [1x1x1, 2x2x1, 2x2x2, 2x2x4, 2x4x4]
largest_slice_chips: 9216
largest_single_host: 4
offered_by_gcloud: false
dcn_bandwidth_per_chip: 12.5GB/s
usable_hbm_per_device: 94.74GiB
hardware:
  ici: {bandwidth: 100GB/s, latency: 1us}
  dcn: {latency: 125us}
  chip:
    bf16_flops: 2307e12
    int8_flops: 0
    fp8_flops: 4614e12
    mxu_width: 256
    hbm_size: 192GiB
    hbm_bandwidth: 7380GB/s
    pcie_bandwidth: 32GB/s
    core_bandwidth: 1200GB/s
    sparse_cores: 4
  usd_per_chip_hour: 12.00
sources:
  shapes: Cloud TPU documentation; MaxText, accelerator_to_spec_map.py
  devices_per_chip: MaxText, accelerator_to_spec_map.py
  dcn_bandwidth_per_chip: Cloud TPU documentation
  usable_hbm_per_device: the limit in XLA's out-of-memory errors, as users quote them
  hardware.ici.bandwidth: Cloud TPU documentation
  hardware.ici.latency: "estimate: as v5p and v6e"
  hardware.dcn.latency: "estimate: a v4 copy to the host starts in 125 us (ayaka14732/tpu-v4-latency-numbers)"
  hardware.chip.bf16_flops: Cloud TPU documentation
  hardware.chip.int8_flops: "estimate: none is published"
  hardware.chip.fp8_flops: Cloud TPU documentation
  hardware.chip.mxu_width: Cloud TPU documentation
  hardware.chip.hbm_size: Cloud TPU documentation
  hardware.chip.hbm_bandwidth: Cloud TPU documentation
  hardware.chip.pcie_bandwidth: "estimate: as v6e"
  hardware.chip.core_bandwidth: Cloud TPU documentation; about six times an ICI axis
  hardware.chip.sparse_cores: JAX, pallas/mosaic/tpu_info.py
  hardware.usd_per_chip_hour: Cloud TPU price list, on demand, as quoted by others; recorded 2026-12
