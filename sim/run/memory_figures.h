// The result's `memory`.
#pragma once

#include "proto/result.pb.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

// Does nothing if the op graph has no buffers.
void ReportMemory(const Scenario& scenario, proto::Result& result);

// The same from a peak that is known.
void ReportPeak(const PeakMemory& peak, Bytes usable, proto::Result& result);

}  // namespace slicesim
