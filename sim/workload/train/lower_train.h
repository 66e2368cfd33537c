// One steady-state training step as an op graph.
#pragma once

#include "absl/status/statusor.h"
#include "sim/workload/workload.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

namespace proto {
class Train;
}  // namespace proto

// A step that does not fit in memory is lowered all the same, with a finding. Errors blame keys.
absl::StatusOr<Workload> LowerTrain(const proto::Train& spec, const Machine& machine,
                                    const Mesh& mesh);

}  // namespace slicesim
