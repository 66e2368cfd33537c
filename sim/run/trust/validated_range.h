#pragma once

#include <vector>

#include "proto/accuracy.pb.h"
#include "proto/result.pb.h"
#include "proto/scenario.pb.h"
#include "sim/workload/workload.h"

namespace slicesim {

// `outside_validated_range`, if a fair part of the run's time rests on constants that were not
// fitted to its generation, or if its machine is far larger than any in `measured`.
std::vector<Finding> FindUnvalidated(const proto::Scenario& spec, const proto::Result& result,
                                     const proto::AccuracyReport& measured);

}  // namespace slicesim
