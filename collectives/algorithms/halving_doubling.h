#pragma once

#include <optional>

#include "collectives/algorithms/team.h"
#include "collectives/schedule.h"

namespace slicesim {

// ceil(log2 N) steps, in which each member sends (N - 1)/N of the buffer in all. For a power of
// two, partners swap what they hold and the largest swap is with the nearest rank (Rabenseifner).
// Otherwise each member passes what it holds twice as far as before (Bruck et al., 1997).
std::optional<Schedule> HalvingDoublingAllGather(const Team& team);

}  // namespace slicesim
