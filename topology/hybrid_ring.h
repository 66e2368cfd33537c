// MaxText's `custom_mesh` placements, which cut a 16x16 slice into rings of 2x2 or 4x2 chips.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topology/machine.h"

namespace slicesim {

struct HybridRing {
  std::string name;             // "hybrid_ring_64x4" or "hybrid_ring_32x8"
  std::vector<DeviceId> order;  // One slice's devices, in row-major mesh order.
};

// Nothing unless the ICI sizes above 1 are 64 and 4, or 32 and 8.
std::optional<HybridRing> HybridRingFor(const Machine& machine, std::vector<int> sizes);

}  // namespace slicesim
