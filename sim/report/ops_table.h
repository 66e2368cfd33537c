#pragma once

#include <string>

#include "proto/result.pb.h"

namespace slicesim {

// The ops that take longest, in the workload's order, with the legs of those that cross slices.
std::string OpsSection(const proto::Result& result, int most_rows);

}  // namespace slicesim
