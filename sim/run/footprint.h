// The parts of the physical axes that a group of devices covers.
#pragma once

#include <span>
#include <vector>

#include "topology/machine.h"

namespace slicesim {

struct AxisCover {
  int axis;    // kAxes stands for the two devices of a chip.
  int length;  // Positions that the group takes on it; at least 2.
  bool wraps;  // Whether they close into a ring.
};

// The group's footprint within the slice of its first member.
std::vector<AxisCover> FootprintOf(const Machine& machine, std::span<const DeviceId> group);

}  // namespace slicesim
