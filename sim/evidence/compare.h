// Why one scenario is faster or slower than another.
#pragma once

#include "absl/status/statusor.h"
#include "proto/compare.pb.h"
#include "sim/scenario/scenario_set.h"

namespace slicesim {

// Runs both. An error says which of them it is about.
absl::StatusOr<proto::Comparison> CompareRuns(const NamedScenario& a, const NamedScenario& b);

}  // namespace slicesim
