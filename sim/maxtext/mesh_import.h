// From MaxText's topology and parallelism keys to a scenario's `slice` and `mesh`.
#pragma once

#include "absl/status/statusor.h"
#include "proto/scenario.pb.h"
#include "sim/maxtext/config.h"
#include "topology/machine.h"

namespace slicesim {

// Without an accelerator type if the configuration names none.
proto::Slice ImportSlice(MaxTextConfig& config);

// With each -1 filled in, and without the axes of size 1 other than data and fsdp.
absl::StatusOr<proto::Mesh> ImportMesh(MaxTextConfig& config, const Machine& machine);

// ICI times DCN; 1 if the mesh has no such axis.
int AxisSize(const proto::Mesh& mesh, absl::string_view name);

}  // namespace slicesim
