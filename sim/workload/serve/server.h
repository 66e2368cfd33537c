// A model on its replicas, and the load that it is to serve.
#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "sim/workload/serve/device_share.h"
#include "sim/workload/serve/requests.h"
#include "sim/workload/serve/step_parts.h"
#include "sim/workload/workload.h"
#include "topology/machine.h"

namespace slicesim {

struct Server {
  ServeConfig config;
  ServerMemory memory;
  StepParts steps;
  Load load;
};

// The workload's graph has the parts of its steps. Errors blame keys, or name a line of the trace.
absl::StatusOr<Workload> LowerServe(const proto::Serve& spec, const std::string& folder,
                                    const Machine& machine, const Mesh& mesh);

// As Price does for other graphs.
void PriceSteps(const Server& server, const Hardware& hardware, OpGraph& graph);

}  // namespace slicesim
