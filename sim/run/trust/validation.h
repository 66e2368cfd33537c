// How far a result can be trusted, from the shipped measurements and the user's own.
#pragma once

#include "proto/result.pb.h"
#include "proto/scenario.pb.h"
#include "topology/machine.h"

namespace slicesim {

// Gives a finished result its `interval`, the `accuracy` of its group, and the findings
// `outside_validated_range` and `old_calibration`. The ideal model gets none of them.
void ReportValidation(const proto::Scenario& spec, const Machine& machine, proto::Result& result);

}  // namespace slicesim
