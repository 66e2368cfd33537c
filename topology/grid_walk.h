// Walks through a grid, as offsets into it.
#pragma once

#include <array>
#include <vector>

#include "topology/torus.h"

namespace slicesim {

using GridWalk = std::vector<int>;

// 0, stride, 2 stride, ...
GridWalk StraightWalk(int length, int stride);

// All of `inner` for each step of `outer`.
GridWalk Nested(const GridWalk& outer, const GridWalk& inner);

// Through every point of the grid that the lines span, each step to a neighbour. It ends beside its
// start if the grid has an even side and is not a line.
GridWalk SnakeThrough(std::array<GridWalk, kAxes> lines);

}  // namespace slicesim
