// The result's `memory`.
#pragma once

#include "proto/result.pb.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

// Does nothing if the op graph has no buffers.
void ReportMemory(const Scenario& scenario, proto::Result& result);

}  // namespace slicesim
