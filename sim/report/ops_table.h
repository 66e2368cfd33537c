#pragma once

#include <string>
#include <vector>

#include "proto/result.pb.h"

namespace slicesim {

// The indices of the ops that take longest, in the workload's order.
std::vector<int> LongestOps(const proto::Result& result, int most);

// A table of those ops. One that crosses slices also gets a row for each of its legs.
std::string OpsSection(const proto::Result& result, int most_rows);

}  // namespace slicesim
