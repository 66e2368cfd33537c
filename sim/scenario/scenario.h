// A scenario as checked values, ready to simulate.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/scenario/faults.h"
#include "sim/workload/workload.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

struct Scenario {
  Machine machine;
  Mesh mesh;
  Workload workload;
  std::vector<Fault> faults;
};

// Errors blame keys. `folder` is where the scenario's relative paths start.
absl::StatusOr<Scenario> BuildScenario(const proto::Scenario& spec, const std::string& folder);

}  // namespace slicesim
