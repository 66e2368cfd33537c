#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "proto/scenario.pb.h"
#include "sim/graph/op_graph.h"
#include "topology/mesh.h"

namespace slicesim {

// Who takes part in a listed collective, from its `over`, `groups`, `shift` and `pairs`. `key` is
// the op's, for errors.
absl::StatusOr<GroupSetId> GroupsOfListedOp(const proto::Op& spec, const std::string& key,
                                            const Mesh& mesh, OpGraph& graph);

}  // namespace slicesim
