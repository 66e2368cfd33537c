slice: {generation: v4, topology: 4x4x4}
workload:
  ops:
    - {op: all_to_all, size: 1GiB}
measured:
  time: 13.9258ms
  source: >-
    Zu et al. (NSDI 2024), Table 2, via a third-party transcription (table). Published as a steady
    rate per chip; applied to 1 GiB.
