#include "topology/layout.h"

#include <algorithm>
#include <map>

#include "topology/grid_walk.h"

namespace slicesim {
namespace {

// The devices of one group, as offsets along x, y, z and core.
struct GroupLines {
  std::array<GridWalk, kAxes> chips = {{{0}, {0}, {0}}};
  GridWalk cores = {0};
};

std::map<int, GroupLines> LinesByMeshAxis(const Machine& machine, const Layout& layout) {
  const auto [x, y, z] = machine.torus().shape();
  const int cores = machine.devices_per_chip();
  std::array<int, kAxes + 1> stride = {cores, cores * x, cores * x * y, 1};
  std::map<int, GroupLines> lines;
  for (int axis = 0; axis <= kAxes; ++axis) {
    for (const auto [mesh_axis, length] : layout[axis]) {
      GroupLines& group = lines[mesh_axis];
      (axis < kAxes ? group.chips[axis] : group.cores) = StraightWalk(length, stride[axis]);
      stride[axis] *= length;
    }
  }
  return lines;
}

GridWalk OutAndBack(const GridWalk& line) {
  GridWalk walk(line.size());
  for (size_t i = 0; i < line.size(); ++i)
    walk[i % 2 == 0 ? i / 2 : line.size() - 1 - i / 2] = line[i];
  return walk;
}

GridWalk WalkThroughChips(const std::array<GridWalk, kAxes>& lines, Walk walk) {
  if (walk == Walk::kRaster) return Nested(Nested(lines[0], lines[1]), lines[2]);
  const GridWalk snake = SnakeThrough(lines);
  const bool is_line = std::ranges::count(lines, snake.size(), &GridWalk::size) > 0;
  return walk == Walk::kFoldedLine && is_line ? OutAndBack(snake) : snake;
}

}  // namespace

std::vector<DeviceId> OrderOf(const Machine& machine, const Layout& layout, Walk walk) {
  std::vector<DeviceId> order = {0};
  for (const auto& [mesh_axis, lines] : LinesByMeshAxis(machine, layout))
    order = Nested(order, Nested(WalkThroughChips(lines.chips, walk), lines.cores));
  return order;
}

Layout FirstMirrorImage(const Torus& torus, Layout layout) {
  for (int a = 0; a < kAxes; ++a) {
    for (int b = a + 1; b < kAxes; ++b) {
      const bool alike = torus.shape()[a] == torus.shape()[b] && torus.wraps(a) == torus.wraps(b);
      if (alike && layout[b] < layout[a]) std::swap(layout[a], layout[b]);
    }
  }
  return layout;
}

}  // namespace slicesim
