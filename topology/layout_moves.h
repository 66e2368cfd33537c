// Where a search for a layout starts, and the steps that it can take.
#pragma once

#include <vector>

#include "topology/layout.h"

namespace slicesim {

// For a mesh of these ICI sizes: every assignment of whole physical axes, and then every block of
// neighbouring chips that one mesh axis can have, with the others fitted around it.
std::vector<Layout> StartingLayouts(const Machine& machine, const std::vector<int>& sizes);

// The layouts in which two mesh axes have traded a factor between two physical axes, which is how a
// line of 4 folds into a 2x2 ring, or have changed places within one.
std::vector<Layout> NeighboursOf(const Layout& layout);

}  // namespace slicesim
