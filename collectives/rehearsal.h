// A collective played alone, to see what its groups cost each other where they meet on wires.
#pragma once

#include <span>
#include <vector>

#include "collectives/leg.h"

namespace slicesim {

// By cohort: the legs that its groups run, in order.
using LegsByCohort = std::vector<std::vector<Leg*>>;

// Whether legs of different cohorts load the same wire.
bool LegsMeet(const LegsByCohort& legs, const Network& network);

// When the last of `groups` groups ends, if all start together. The engine gives the same time.
Seconds Rehearse(const LegsByCohort& legs, int groups, const Network& network, Bytes size);

}  // namespace slicesim
