// The figures that a simulation uses: the catalogue's, under the scenario's overrides.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "base/units.h"
#include "proto/hardware.pb.h"

namespace slicesim {

namespace proto {
inline bool operator==(const Calibration& a, const Calibration& b) {
  return a.SerializeAsString() == b.SerializeAsString();
}
}  // namespace proto

// What one chip draws.
struct ChipPower {
  Watts idle;
  Watts busy;

  bool operator==(const ChipPower&) const = default;
};

// Rates are one way. What the ideal model makes free has an infinite rate.
struct Hardware {
  bool ideal = false;

  BytesPerSecond ici_bandwidth;
  Seconds ici_latency;
  BytesPerSecond core_bandwidth;  // Between the two devices of a chip.
  BytesPerSecond pcie_bandwidth;  // Of a chip.
  BytesPerSecond nic_bandwidth;   // Of a host.
  Seconds dcn_latency;
  double dcn_oversubscription = 1;

  // Of one device, which is half a chip on some generations. A mode that it lacks has rate 0.
  FlopsPerSecond bf16_flops;
  FlopsPerSecond int8_flops;
  FlopsPerSecond fp8_flops;
  Bytes hbm_size;
  Bytes usable_hbm;  // What the runtime leaves to a program.
  BytesPerSecond hbm_bandwidth;
  int mxu_width = 0;
  double sparse_cores = 0;

  std::optional<ChipPower> power;
  double usd_per_chip_hour = 0;

  // Every constant is set. In the ideal model each share is 1 and each time 0.
  proto::Calibration calibration;

  bool operator==(const Hardware&) const = default;
};

absl::StatusOr<Hardware> ResolveHardware(const proto::Generation& generation,
                                         const proto::Hardware& overrides, int chips_per_host);

}  // namespace slicesim
