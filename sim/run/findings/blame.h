// What a scenario's faults are, and which of them holds the run back.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "proto/result.pb.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

proto::FaultResult DescribeFault(const Fault& fault, const Machine& machine);

// `straggler` if the faults make the run notably slower than on a healthy machine, and
// `faster_with_faults` if faster. `damaged` is its time with them, at `folded` or `chips` detail.
absl::StatusOr<std::vector<Finding>> FindEffectOfFaults(const Scenario& scenario, Seconds damaged);

}  // namespace slicesim
