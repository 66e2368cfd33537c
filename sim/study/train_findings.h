// Findings about a training step that need its timing.
#pragma once

#include <vector>

#include "proto/result.pb.h"
#include "sim/workload/workload.h"

namespace slicesim {

// `heavy_axis_on_dcn`, for each axis that crosses slices and communicates in every layer.
std::vector<Finding> FindHeavyAxesOnDcn(const proto::Result& result);

// `input_bound`, if the chips wait for their hosts' loaders.
std::vector<Finding> FindSlowInput(const proto::Result& result);

}  // namespace slicesim
