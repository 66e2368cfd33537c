// Times that an algorithm cannot beat, which are much quicker to find than its price. With them
// `auto` passes over algorithms that cannot win.
#pragma once

#include "collectives/algorithm_table.h"
#include "collectives/leg.h"

namespace slicesim {

// Before the schedule is built. `axes` is the number of physical axes along which the chips of a
// team differ.
Cost FloorOfAlgorithm(const Algorithm& algorithm, const Subcollective& subcollective, int axes,
                      const Network& network, Bytes size);

// The time for which the leg's first team keeps the average ICI link busy.
Seconds FloorOfTraffic(const Leg& leg, const Network& network, Bytes size);

}  // namespace slicesim
