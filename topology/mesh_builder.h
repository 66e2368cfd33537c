// From a scenario's `mesh` block to a placed mesh.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

namespace proto {
class Mesh;
}  // namespace proto

// The axes with their defaults and each -1 filled in. Errors blame keys under `mesh`.
absl::StatusOr<std::vector<MeshAxis>> ResolveMeshAxes(const proto::Mesh& spec,
                                                      const Machine& machine);

// `optimized` gives the start of its search: JAX's placement, with physical axes split if need be.
absl::StatusOr<Mesh> BuildMesh(const proto::Mesh& spec, const Machine& machine);

}  // namespace slicesim
