// Proves that schedules do what a collective promises, by playing them on symbolic data.
#pragma once

#include <span>

#include "absl/status/status.h"
#include "collectives/schedule.h"
#include "collectives/subcollectives.h"

namespace slicesim {

struct ScheduledSubcollective {
  const Subcollective& subcollective;
  const Schedule& schedule;
};

// Checks that every member ends with exactly the right contributions, each counted once; that no
// one sends what it does not have; that the strands of a phase keep to their own data; and that
// each transfer carries as much as it is priced for. Takes time in proportion to members cubed.
absl::Status Verify(Collective collective, int members,
                    std::span<const ScheduledSubcollective> subcollectives);

// The same for one team.
absl::Status Verify(Collective collective, int members, const Schedule& schedule);

}  // namespace slicesim
