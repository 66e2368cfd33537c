// Times that no algorithm can beat on healthy wires. They never look at a schedule.
#pragma once

#include <algorithm>

#include "base/units.h"
#include "collectives/collective.h"
#include "topology/groups.h"
#include "topology/machine.h"

namespace slicesim {

struct LowerBound {
  Seconds latency;
  double seconds_per_byte = 0;

  Seconds For(Bytes size) const {
    return std::max(latency, Seconds(size.value() * seconds_per_byte));
  }
};

// For groups of devices that start together. Either each of them is within a slice, or none is.
LowerBound BoundOf(Collective collective, const Machine& machine, const Groups& groups);

}  // namespace slicesim
