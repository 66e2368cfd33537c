// From a placed mesh to MaxText's keys.
#pragma once

#include <optional>
#include <vector>

#include "proto/scenario.pb.h"
#include "sim/maxtext/key_table.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

// The keys with which MaxText groups the same devices along each axis as `mesh`, which was built
// from `spec`. Nothing if there are none. The mesh's axes are those of a training step.
std::optional<KeyValues> MeshFlags(const proto::Mesh& spec, const Machine& machine,
                                   const Mesh& mesh);

// The order that `optimize_mesh_for_tpu_v6e` gives; nothing where that key has no effect.
std::optional<std::vector<DeviceId>> V6eRingOrder(const Machine& machine,
                                                  const std::vector<int>& ici);

}  // namespace slicesim
