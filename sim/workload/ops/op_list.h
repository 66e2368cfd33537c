#pragma once

#include "absl/status/statusor.h"
#include "proto/scenario.pb.h"
#include "sim/workload/workload.h"
#include "topology/mesh.h"

namespace slicesim {

// Lowers `workload.ops` and `workload.repeat`: one op and one node for each entry.
absl::StatusOr<Workload> LowerOpList(const proto::Workload& spec, const Mesh& mesh);

}  // namespace slicesim
