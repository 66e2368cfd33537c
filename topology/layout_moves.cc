#include "topology/layout_moves.h"

#include <algorithm>
#include <numeric>

#include "topology/jax_placement.h"

namespace slicesim {
namespace {

// Gives the physical axes from `axis` on, whole, to mesh axes that still need devices.
void AssignWholeAxes(const PhysicalShare& physical, int axis, const std::vector<int>& needed,
                     const Layout& begun, std::vector<Layout>& layouts) {
  if (axis == physical.size()) return layouts.push_back(begun);
  if (physical[axis] == 1) return AssignWholeAxes(physical, axis + 1, needed, begun, layouts);
  for (int mesh_axis = 0; mesh_axis < needed.size(); ++mesh_axis) {
    if (needed[mesh_axis] % physical[axis] != 0) continue;
    std::vector<int> still_needed = needed;
    still_needed[mesh_axis] /= physical[axis];
    Layout layout = begun;
    layout[axis] = {{mesh_axis, physical[axis]}};
    AssignWholeAxes(physical, axis + 1, still_needed, layout, layouts);
  }
}

// The share that uses up most of what is left, since what spans a wrapped axis is a ring.
PhysicalShare MostCompleteShare(const PhysicalShare& left, int size) {
  return std::ranges::max(SharesOfSize(left, size), {}, [&](const PhysicalShare& share) {
    int used_up = 1;
    for (int axis = 0; axis <= kAxes; ++axis)
      used_up *= share[axis] == left[axis] ? share[axis] : 1;
    return used_up;
  });
}

Layout FittedAround(int first, const PhysicalShare& block, PhysicalShare left,
                    const std::vector<int>& sizes) {
  Layout layout;
  const auto give = [&](int mesh_axis, const PhysicalShare& share) {
    for (size_t axis = 0; axis < left.size(); ++axis) {
      if (share[axis] > 1) layout[axis].push_back({mesh_axis, share[axis]});
      left[axis] /= share[axis];
    }
  };
  give(first, block);
  for (int other = static_cast<int>(sizes.size()) - 1; other >= 0; --other) {
    if (other != first) give(other, MostCompleteShare(left, sizes[other]));
  }
  return layout;
}

// A receiver that had no portion of the physical axis gets one just outside the giver's.
void HandOver(int giver, int receiver, int factor, std::vector<Portion>& portions) {
  const auto from = std::ranges::find(portions, giver, &Portion::mesh_axis);
  const auto to = std::ranges::find(portions, receiver, &Portion::mesh_axis);
  from->length /= factor;
  if (to == portions.end()) {
    portions.insert(from + 1, {receiver, factor});
  } else {
    to->length *= factor;
  }
  std::erase_if(portions, [](const Portion& portion) { return portion.length == 1; });
}

void AddTrades(const Layout& layout, size_t a, size_t b, std::vector<Layout>& neighbours) {
  for (const Portion& on_a : layout[a]) {
    for (const Portion& on_b : layout[b]) {
      const int common = on_a.mesh_axis == on_b.mesh_axis ? 1 : std::gcd(on_a.length, on_b.length);
      for (int factor = 2; factor <= common; ++factor) {
        if (common % factor != 0) continue;
        Layout& traded = neighbours.emplace_back(layout);
        HandOver(on_a.mesh_axis, on_b.mesh_axis, factor, traded[a]);
        HandOver(on_b.mesh_axis, on_a.mesh_axis, factor, traded[b]);
      }
    }
  }
}

}  // namespace

std::vector<Layout> StartingLayouts(const Machine& machine, const std::vector<int>& sizes) {
  const auto [x, y, z] = machine.torus().shape();
  const PhysicalShare physical = {x, y, z, machine.devices_per_chip()};
  std::vector<Layout> layouts;
  AssignWholeAxes(physical, 0, sizes, {}, layouts);
  for (int first = static_cast<int>(sizes.size()) - 1; first >= 0; --first) {
    if (sizes[first] == 1) continue;
    for (const PhysicalShare& block : SharesOfSize(physical, sizes[first]))
      layouts.push_back(FittedAround(first, block, physical, sizes));
  }
  return layouts;
}

std::vector<Layout> NeighboursOf(const Layout& layout) {
  std::vector<Layout> neighbours;
  for (size_t a = 0; a < layout.size(); ++a) {
    for (size_t place = 1; place < layout[a].size(); ++place) {
      std::vector<Portion>& portions = neighbours.emplace_back(layout)[a];
      std::swap(portions[place - 1], portions[place]);
    }
    for (size_t b = a + 1; b < layout.size(); ++b) AddTrades(layout, a, b, neighbours);
  }
  return neighbours;
}

}  // namespace slicesim
