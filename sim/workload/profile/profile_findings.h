// What a profile shows to be wasteful, and what its replay leaves out.
#pragma once

#include <vector>

#include "proto/scenario.pb.h"
#include "sim/workload/profile/replay.h"
#include "sim/workload/workload.h"

namespace slicesim::profile {

// The replay's figures must be complete.
std::vector<Finding> FindingsOf(const Capture& capture, const Module& module, const Replay& replay,
                                const proto::Scenario& spec);

}  // namespace slicesim::profile
