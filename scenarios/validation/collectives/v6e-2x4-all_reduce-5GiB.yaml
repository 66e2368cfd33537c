slice: {accelerator_type: v6e-8}
mesh: {placement: raster}
workload:
  ops:
    - {op: all_reduce, size: 5GiB, groups: [[0, 4], [1, 5], [2, 6], [3, 7]]}
measured:
  time: 121.69ms
  source: >-
    openxla/xprof@01d85de:xprof/convert/test_xplanes/tpu_inference_2.xplane.pb.
    The op's own event, in 3 runs on 4 devices. The groups and the device order are the program's.
