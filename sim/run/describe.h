// The machine and the mesh, as results show them.
#pragma once

#include "absl/status/statusor.h"
#include "proto/result.pb.h"
#include "sim/scenario/scenario_file.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

proto::System DescribeSystem(const Machine& machine);

// `mesh` was placed as `spec` asks.
proto::PlacedMesh DescribeMesh(const proto::Mesh& spec, const Machine& machine, const Mesh& mesh);

// Needs no workload. Errors have their place in the file.
absl::StatusOr<proto::Description> DescribeScenario(const ScenarioFile& file, bool list_devices);

}  // namespace slicesim
