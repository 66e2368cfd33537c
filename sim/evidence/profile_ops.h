// A profile as measurements: a scenario for each op that says something of the hardware.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "sim/scenario/scenario_set.h"

namespace slicesim {

// In place of each profile that has no `measured` of its own, puts its longest ops: those of its
// `module`, or else of every notable one. Each is a `workload.profile.op` with its measured time.
absl::StatusOr<std::vector<NamedScenario>> WithOpsOfProfiles(std::vector<NamedScenario> scenarios);

}  // namespace slicesim
