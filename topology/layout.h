// The placements among which `optimized` chooses: each physical axis is shared out among mesh axes.
#pragma once

#include <array>
#include <compare>
#include <vector>

#include "topology/machine.h"

namespace slicesim {

// What one mesh axis has of one physical axis: at least 2 positions.
struct Portion {
  int mesh_axis;
  int length;

  auto operator<=>(const Portion&) const = default;
};

// For x, y, z and core, portions whose lengths multiply to the axis's. The first takes neighbouring
// positions; each later one strides over all before it.
using Layout = std::array<std::vector<Portion>, kAxes + 1>;

// The order in which a mesh axis numbers the devices that it has.
enum class Walk {
  kRing,        // Each rank is next to the last, and where the block allows, the walk closes.
  kRaster,      // As JAX does: x slowest.
  kFoldedLine,  // As kRing, but along a line it goes out on even positions and back on odd ones.
};

// One slice's devices in row-major mesh order.
std::vector<DeviceId> OrderOf(const Machine& machine, const Layout& layout, Walk walk);

// The same for all layouts that differ only by an exchange of physical axes that are alike.
Layout FirstMirrorImage(const Torus& torus, Layout layout);

}  // namespace slicesim
