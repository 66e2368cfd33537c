#include "sim/run/footprint.h"

#include <algorithm>
#include <array>

namespace slicesim {
namespace {

// For each physical axis, the positions on it that the group takes, in rising order.
using Positions = std::array<std::vector<int>, kAxes + 1>;

Positions PositionsOf(const Machine& machine, std::span<const DeviceId> group) {
  const Coordinates& shape = machine.torus().shape();
  std::array<std::vector<bool>, kAxes + 1> taken;
  for (int axis = 0; axis <= kAxes; ++axis) {
    taken[axis].resize(axis < kAxes ? shape[axis] : machine.devices_per_chip());
  }
  for (const DeviceId device : group) {
    const Location& at = machine.Locate(device);
    if (at.slice != machine.Locate(group[0]).slice) continue;
    for (int axis = 0; axis < kAxes; ++axis)
      taken[axis][machine.torus().CoordinatesOf(at.chip)[axis]] = true;
    taken[kAxes][at.core] = true;
  }
  Positions positions;
  for (int axis = 0; axis <= kAxes; ++axis) {
    for (int position = 0; position < taken[axis].size(); ++position) {
      if (taken[axis][position]) positions[axis].push_back(position);
    }
  }
  return positions;
}

bool Closes(const Torus& torus, const Positions& positions, int axis) {
  if (axis == kAxes || !torus.wraps(axis) || torus.shape()[axis] <= 2) return false;
  // The wrap link of a twisted torus's short axis lands half-way along every long one.
  const int longest = std::ranges::max(torus.shape());
  for (int other = 0; other < kAxes && torus.twisted() && torus.shape()[axis] < longest; ++other) {
    if (torus.shape()[other] == longest && positions[other].size() < longest) return false;
  }
  const std::vector<int>& taken = positions[axis];
  int widest_gap = 0;
  for (size_t i = 1; i < taken.size(); ++i)
    widest_gap = std::max(widest_gap, taken[i] - taken[i - 1]);
  return taken.front() + torus.shape()[axis] - taken.back() <= widest_gap;
}

}  // namespace

std::vector<AxisCover> FootprintOf(const Machine& machine, std::span<const DeviceId> group) {
  const Positions positions = PositionsOf(machine, group);
  std::vector<AxisCover> covers;
  for (int axis = 0; axis <= kAxes; ++axis) {
    const int length = static_cast<int>(positions[axis].size());
    if (length > 1) covers.push_back({axis, length, Closes(machine.torus(), positions, axis)});
  }
  return covers;
}

}  // namespace slicesim
