// A profile's measured times, beside what the hardware should give.
#pragma once

#include "proto/result.pb.h"
#include "proto/scenario.pb.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

// For a result that has its ops. It does nothing for another kind of workload.
void ReportProfile(const proto::Hardware& given, const Scenario& scenario, proto::Result& result);

}  // namespace slicesim
