// How far apart some chips of a healthy torus are, in hops.
#pragma once

#include <span>

#include "topology/torus.h"

namespace slicesim {

// The distance of some pair that is far apart, in two passes over the chips. If they form a box, no
// pair is farther apart.
int FarPair(const Torus& torus, std::span<const int> chips);

// The greatest distance between any two, on a torus that is not twisted.
int FarthestPair(const Torus& torus, std::span<const int> chips);

}  // namespace slicesim
