// Findings about a training step that need its timing.
#pragma once

#include <vector>

#include "proto/result.pb.h"
#include "sim/workload/workload.h"

namespace slicesim {

// `heavy_axis_on_dcn`, for each axis that crosses slices, communicates in every layer, and makes
// the step wait.
std::vector<Finding> FindHeavyAxesOnDcn(const proto::Result& result);

// `dcn_bound`, if much of the step waits for the data axis's gradients to cross slices.
std::vector<Finding> FindExposedGradientSum(const proto::Result& result);

// `pipeline_bubble`, if the stages idle for much of the step.
std::vector<Finding> FindPipelineBubble(const proto::Result& result);

// `offload_bound`, if much of the step waits for copies to and from the hosts' memory.
std::vector<Finding> FindExposedOffloading(const proto::Result& result);

// `input_bound`, if the chips wait for their hosts' loaders.
std::vector<Finding> FindSlowInput(const proto::Result& result);

}  // namespace slicesim
