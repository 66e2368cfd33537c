// Faults cut time into epochs, within each of which nothing changes.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/scenario/faults.h"
#include "topology/network.h"

namespace slicesim {

struct Epoch {
  Seconds start;
  int network;  // An index into Epochs::networks.
};

// The shares of their speed that a device and its host have. Both are 0 while the host is down.
struct Health {
  double compute = 1;
  double loader = 1;

  bool down() const { return loader == 0; }
};

struct Epochs {
  std::vector<Epoch> list;       // The first starts at 0.
  std::deque<Network> networks;  // The distinct ones: a flapping link makes two.
};

absl::StatusOr<Epochs> EpochsOf(const Machine& machine, std::span<const Fault> faults);

bool Afflicts(const Fault& fault, const Location& device);

// Faults of one part multiply.
Health HealthAt(Seconds time, const Location& device, std::span<const Fault> faults);

}  // namespace slicesim
