#pragma once

#include <span>
#include <vector>

#include "topology/wire_load.h"

namespace slicesim {

// At full pace, a user keeps each of its wires busy for `amount * scale` of the time.
struct WireUser {
  std::span<const WireLoad> loads;
  double scale;
};

// Max-min sharing of wires among users that load them unequally.
class MaxMinSharing {
 public:
  explicit MaxMinSharing(int wires) : spare_(wires), demand_(wires) {}

  // Raises all paces together from 0. A user stops at 1, or when one of its wires is full.
  std::vector<double> Paces(std::span<const WireUser> users);

 private:
  // By wire, and meaningful only within a call.
  std::vector<double> spare_;
  std::vector<double> demand_;
};

}  // namespace slicesim
