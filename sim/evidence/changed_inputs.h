// What differs between two scenarios.
#pragma once

#include <vector>

#include "proto/compare.pb.h"
#include "sim/scenario/scenario_file.h"

namespace slicesim {

// Values are compared as they are read, so 1GiB is 1024MiB, and shown as they were written. The
// keys that a run ignores are left out.
std::vector<proto::Comparison::Input> ChangedInputs(const ScenarioFile& a, const ScenarioFile& b);

}  // namespace slicesim
