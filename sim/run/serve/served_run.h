// A server's whole run, in the terms in which any other run is reported.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "sim/engine/engine.h"
#include "sim/workload/serve/service.h"

namespace slicesim {

struct ServedRun {
  OpGraph steps;                  // The server's graph, with every part of every step.
  std::vector<Seconds> op_times;  // By op of that.
  bool crosses_dcn = false;       // Whether the steps' collectives do.
  Service service;
  // How much longer the faults make the steps of this run, as a share.
  double lost_to_faults = 0;
};

// Serves the scenario's load. `outcome` comes in as that of the server's graph. The scenario's
// graph then becomes the ops that the run used, each as its mean, and `outcome` that of the run.
absl::StatusOr<ServedRun> RunServer(const EngineOptions& options, Scenario& scenario,
                                    Outcome& outcome);

}  // namespace slicesim
