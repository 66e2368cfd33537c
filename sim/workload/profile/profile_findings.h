// What a profile shows to be wasteful, and what its replay leaves out.
#pragma once

#include <vector>

#include "sim/workload/profile/replay.h"
#include "sim/workload/workload.h"

namespace slicesim::profile {

// The replay's figures must be complete. `has_mesh` says that the scenario places the devices.
std::vector<Finding> FindingsOf(const Capture& capture, const Module& module, const Replay& replay,
                                bool has_mesh);

}  // namespace slicesim::profile
