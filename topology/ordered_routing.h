// Routes on a plain torus or mesh: along x, then y, then z, the short way round. A tie is split in
// half. Loads are on the torus's link numbers.
#pragma once

#include <span>

#include "topology/torus.h"
#include "topology/wire_load.h"

namespace slicesim {

// Appends the loads of sending `amount`, and returns the hops.
int RouteInOrder(const Torus& torus, int from, int to, double amount, WireLoads& loads);

// The same for the part of the message whose route has no dead link, and returns its share: 0, 1,
// or a half for each tie with one way open. `link_shares` is by link, and 0 for a dead one.
double RouteIntactPart(const Torus& torus, std::span<const double> link_shares, int from, int to,
                       double amount, WireLoads& loads);

// Appends the loads of one unit from each of `chips` to each of them; a chip may be listed twice.
// Takes time in proportion to the chips times an axis's length, not to the pairs.
void RouteAllPairsInOrder(const Torus& torus, std::span<const int> chips, WireLoads& loads);

}  // namespace slicesim
