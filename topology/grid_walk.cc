#include "topology/grid_walk.h"

#include <algorithm>
#include <ranges>

namespace slicesim {
namespace {

// Sweeps `inner` back and forth, once for each step of `outer`.
GridWalk Serpentine(const GridWalk& outer, GridWalk inner) {
  GridWalk walk;
  for (const int row : outer) {
    for (const int column : inner) walk.push_back(row + column);
    std::ranges::reverse(inner);
  }
  return walk;
}

// The same without the first column, and then back along that. It ends beside its start if the
// number of rows is even.
GridWalk Loop(const GridWalk& rows, const GridWalk& columns) {
  GridWalk walk = Serpentine(rows, GridWalk(columns.begin() + 1, columns.end()));
  for (const int row : std::views::reverse(rows)) walk.push_back(row + columns.front());
  return walk;
}

}  // namespace

GridWalk StraightWalk(int length, int stride) {
  GridWalk walk(length);
  for (int i = 0; i < length; ++i) walk[i] = i * stride;
  return walk;
}

GridWalk Nested(const GridWalk& outer, const GridWalk& inner) {
  GridWalk walk;
  walk.reserve(outer.size() * inner.size());
  for (const int row : outer) {
    for (const int column : inner) walk.push_back(row + column);
  }
  return walk;
}

GridWalk SnakeThrough(std::array<GridWalk, kAxes> lines) {
  std::ranges::stable_partition(lines, [](const GridWalk& line) { return line.size() % 2 == 0; });
  const GridWalk columns = Serpentine(lines[1], lines[2]);
  const bool loops = lines[0].size() % 2 == 0 && columns.size() > 1;
  return loops ? Loop(lines[0], columns) : Serpentine(lines[0], columns);
}

}  // namespace slicesim
