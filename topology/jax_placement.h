// The device order that mesh_utils.create_device_mesh gives in JAX 0.10.2.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "topology/machine.h"

namespace slicesim {

// How much of x, y, z and core one mesh axis takes.
using PhysicalShare = std::array<int, kAxes + 1>;

// One slice's devices in row-major order of `sizes`, which multiply to its device count. Nothing
// if JAX refuses the mesh. Wraparound, twist and bandwidth play no part, as in JAX.
std::optional<std::vector<DeviceId>> JaxOrder(const Machine& machine, const std::vector<int>& sizes,
                                              bool allow_split_physical_axes);

// The order in which each mesh axis has its share. Within a mesh axis the first physical axis
// varies slowest; within a physical axis the last mesh axis varies fastest.
std::vector<DeviceId> OrderFromShares(const Machine& machine,
                                      const std::vector<PhysicalShare>& shares);

// Every share of what is `left` of the physical axes that multiplies to `size`.
std::vector<PhysicalShare> SharesOfSize(const PhysicalShare& left, int size);

}  // namespace slicesim
