// All-gathers round one ring through the whole team.
#pragma once

#include <optional>

#include "collectives/algorithms/team.h"
#include "collectives/schedule.h"

namespace slicesim {

// One way, in rank order: (n - 1)(a + S/(nW)).
std::optional<Schedule> RingAllGather(const Team& team);
// In rank order too, where the all-gather played backwards would take the links of the other way.
Schedule RingReduceScatter(const Team& team);

// Both ways, in rank order: floor(n/2) a + (n - 1) S/(2nW). On an open line, what the one-way
// ring costs.
std::optional<Schedule> BidirectionalAllGather(const Team& team);

// Both ways round a ring that snakes through the chips, whatever their ranks. Nothing across
// slices.
std::optional<Schedule> SnakeAllGather(const Team& team);

// The snake cut open at a dead link, as a line. Nothing if no link of the snake is down.
std::optional<Schedule> CutSnakeAllGather(const Team& team);

}  // namespace slicesim
