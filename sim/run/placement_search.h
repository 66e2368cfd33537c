// `placement: optimized`: simulates the workload on candidate placements, and keeps the fastest.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

// BuildScenario, followed by the search if the mesh asks for it. The result is no slower than `jax`
// or `raster`, and `jax` wins ties. Errors blame keys.
absl::StatusOr<Scenario> BuildPlacedScenario(const proto::Scenario& spec,
                                             const std::string& folder);

}  // namespace slicesim
