#pragma once

#include <string>
#include <vector>

#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

// The `key=value` arguments with which MaxText puts every rank on the device that `mesh` does.
// Empty if there are none: MaxText has its own names for axes, and its own order of them.
std::vector<std::string> MaxTextFlags(const Machine& machine, const Mesh& mesh);

}  // namespace slicesim
