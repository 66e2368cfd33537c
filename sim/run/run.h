// From a scenario to its result. Every command that simulates comes through here.
#pragma once

#include "absl/status/statusor.h"
#include "proto/result.pb.h"
#include "sim/engine/engine.h"
#include "sim/scenario/scenario_set.h"

namespace slicesim {

// Builds the scenario, simulates it and reports on it. The result has a `recording` if the options
// ask for a timeline. Errors have their place in the file.
absl::StatusOr<proto::Result> RunScenario(const ScenarioFile& file,
                                          const EngineOptions& options = {});

// Called with the share of a series of runs that is done, from 0 to 1.
using OnProgress = std::function<void(double)>;

// RunScenario for one of several scenarios: every error says which.
absl::StatusOr<proto::Result> RunNamedScenario(const NamedScenario& scenario);

}  // namespace slicesim
