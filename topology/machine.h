// Identical slices joined by DCN, with their hosts and devices.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "topology/hardware.h"
#include "topology/torus.h"

namespace slicesim {

namespace proto {
class Slice;
}  // namespace proto

// Counts core fastest, then x, y, z and slice.
using DeviceId = int;

// Where a device is. `host` and `chip` count within the slice.
struct Location {
  int slice;
  int host;
  int chip;
  int core;

  bool operator==(const Location&) const = default;
};

class Machine {
 public:
  Machine(const proto::Generation& generation, Torus torus, int slices, int chips_per_host,
          Hardware hardware);

  const proto::Generation& generation() const { return *generation_; }
  const Torus& torus() const { return torus_; }
  const Hardware& hardware() const { return hardware_; }

  int slices() const { return slices_; }
  int chips_per_host() const { return chips_per_host_; }
  int devices_per_chip() const { return generation_->devices_per_chip(); }
  int hosts_per_slice() const { return (torus_.chips() + chips_per_host_ - 1) / chips_per_host_; }
  int devices_per_slice() const { return torus_.chips() * devices_per_chip(); }
  int hosts() const { return slices_ * hosts_per_slice(); }
  int chips() const { return slices_ * torus_.chips(); }
  int devices() const { return slices_ * devices_per_slice(); }

  // What all its chips cost.
  double UsdPerSecond() const { return chips() * hardware_.usd_per_chip_hour / 3600; }

  const Location& Locate(DeviceId device) const { return locations_[device]; }
  DeviceId DeviceAt(int slice, int chip, int core = 0) const {
    return (slice * torus_.chips() + chip) * devices_per_chip() + core;
  }

  // "v5p-128", or "v5p 3x4x4" where no type has that many chips.
  std::string SliceName() const;

  bool operator==(const Machine&) const = default;

 private:
  const proto::Generation* generation_;
  Torus torus_;
  int slices_;
  int chips_per_host_;
  Hardware hardware_;
  std::vector<Location> locations_;
};

// Errors blame keys under `slice` and `hardware`.
absl::StatusOr<Machine> BuildMachine(const proto::Slice& slice, const proto::Hardware& overrides);

}  // namespace slicesim
