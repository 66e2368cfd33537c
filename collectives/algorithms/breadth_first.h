#pragma once

#include <optional>

#include "absl/status/status.h"
#include "collectives/algorithms/team.h"
#include "collectives/schedule.h"

namespace slicesim {

// In step t a member gets the shards of the members t hops away, balanced exactly over its links
// (Zhao et al., arXiv 2202.03356). On any wrapped box of d axes that costs
// sum floor(n_i/2) a + (N - 1) S/(2dNW). Nothing across slices.
std::optional<Schedule> BreadthFirstAllGather(const Team& team);

// Unless the team looks the same from every member, building the schedule takes a search from each.
// This refuses a team for which that would take more than some seconds.
absl::Status CheckBreadthFirst(const Team& team);

}  // namespace slicesim
