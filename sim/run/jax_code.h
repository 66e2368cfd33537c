#pragma once

#include <string>

#include "proto/scenario.pb.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

// Python that builds `mesh`, which was placed as `spec` asks. It needs `jax`, `numpy as np` and
// `jax.experimental.mesh_utils`.
std::string JaxCode(const proto::Mesh& spec, const Machine& machine, const Mesh& mesh);

}  // namespace slicesim
