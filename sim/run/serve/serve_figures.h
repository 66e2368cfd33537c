// The result's `serve`.
#pragma once

#include "absl/status/status.h"
#include "proto/result.pb.h"
#include "sim/run/serve/served_run.h"

namespace slicesim {

// Also gives the result its `memory`, and the findings about serving.
absl::Status ReportServing(const Scenario& scenario, const EngineOptions& options, ServedRun& run,
                           proto::Result& result);

// The result's `interval` comes in as if the run's time were all steps. Arrivals keep their times
// however fast the steps are, so this serves the load again at both ends of it.
absl::Status ReportServingInterval(const Server& server, const ServedRun& run,
                                   proto::Result& result);

}  // namespace slicesim
