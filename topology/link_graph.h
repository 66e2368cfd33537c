// Questions about a torus as a graph.
#pragma once

#include <vector>

#include "topology/torus.h"

namespace slicesim {

inline constexpr int kUnreachable = -1;

// Hops from `source` to each chip, or kUnreachable. `link_shares` is by link, or empty; a link
// whose share is 0 is down.
std::vector<int> HopsFrom(const Torus& torus, int source,
                          const std::vector<double>& link_shares = {});

int Diameter(const Torus& torus);

// The links that enter the chips whose coordinate on `axis` is in [begin, end).
int LinksIntoSlab(const Torus& torus, int axis, int begin, int end);

// The fewest links that cross, one way, a cut through the middle of an axis; 0 for one chip.
int BisectionLinks(const Torus& torus);

}  // namespace slicesim
