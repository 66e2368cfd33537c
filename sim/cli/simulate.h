#pragma once

#include "absl/status/statusor.h"
#include "sim/run/run.h"

namespace slicesim {

// RunScenario, with a progress bar at `links` detail.
absl::StatusOr<proto::Result> RunWithProgress(const ScenarioFile& file, EngineOptions options);

}  // namespace slicesim
