// How sweeps and plans try one candidate.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "proto/result.pb.h"
#include "proto/scenario.pb.h"
#include "sim/engine/plan_store.h"

namespace slicesim {

// Runs the scenario as `run` would, and refuses a job that makes no progress. An error names no
// file of the scenario's, so that it is the same on every machine.
absl::StatusOr<proto::Result> Evaluate(proto::Scenario spec, std::string folder,
                                       RecentPlans* recent_plans = nullptr);

// An error's cause and fix, as the reason why a candidate is left out.
std::string OnOneLine(const absl::Status& error);

}  // namespace slicesim
