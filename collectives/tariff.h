// What a schedule costs a team, for any size of buffer.
#pragma once

#include <vector>

#include "base/units.h"
#include "topology/wires.h"

namespace slicesim {

// The cost of one strand: latency + size * seconds_per_byte.
struct Fare {
  Seconds latency;  // Infinite if no route is left.
  double seconds_per_byte = 0;
  WireKind bottleneck = WireKind::kIciX;
  bool ends_phase = false;

  bool operator==(const Fare&) const = default;

  template <typename Hasher>
  friend Hasher AbslHashValue(Hasher hasher, const Fare& fare) {
    return Hasher::combine(std::move(hasher), fare.latency.value(), fare.seconds_per_byte);
  }
};

// The fares of all strands, phase by phase.
using Tariff = std::vector<Fare>;

struct Cost {
  Seconds latency;
  Seconds transfer;
  // Of the longest transfer.
  WireKind bottleneck = WireKind::kIciX;

  Seconds total() const { return latency + transfer; }
};

// As long as the slower of the two, of which the longer transfer counts as transfer.
Cost SideBySide(const Cost& a, const Cost& b);

// Each phase costs what its slowest strand does.
Cost CostOf(const Tariff& tariff, Bytes size);

}  // namespace slicesim
