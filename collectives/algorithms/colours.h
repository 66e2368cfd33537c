// The `torus` algorithm. The buffer is cut into one colour per axis, and each colour takes the axes
// in a rotated order, so that all axes are busy at once.
#pragma once

#include <optional>

#include "collectives/algorithms/team.h"
#include "collectives/schedule.h"

namespace slicesim {

// On d equal wrapped axes of n chips: d floor(n/2) a + (N - 1) S/(2dNW). On a twisted torus each
// colour goes along an axis until it meets data that it has. Nothing if the team is not a box.
std::optional<Schedule> TorusAllGather(const Team& team);

// The first member's shards go out to their owners, axis by axis. Nothing if the team is not a
// box, or is twisted.
std::optional<Schedule> TorusScatter(const Team& team);

}  // namespace slicesim
