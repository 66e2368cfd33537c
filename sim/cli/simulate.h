#pragma once

#include "absl/status/statusor.h"
#include "sim/study/run.h"

namespace slicesim {

// RunScenario, with a progress bar at `links` detail.
absl::StatusOr<proto::Result> RunWithProgress(const ScenarioFile& file, EngineOptions options);

}  // namespace slicesim
