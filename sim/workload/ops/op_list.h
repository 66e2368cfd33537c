#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "proto/scenario.pb.h"
#include "sim/workload/workload.h"
#include "topology/hardware.h"
#include "topology/mesh.h"

namespace slicesim {

// Lowers `workload.ops` and `workload.repeat`: one node for each op.
absl::StatusOr<Workload> LowerOpList(const proto::Workload& spec, const Hardware& hardware,
                                     const Mesh& mesh);

// By op of that graph: the entry of `workload.ops` that it comes from. An embedding makes several.
std::vector<int> EntriesOfOps(const proto::Workload& spec);

}  // namespace slicesim
