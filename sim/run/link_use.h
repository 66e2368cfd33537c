#pragma once

#include "proto/result.pb.h"
#include "sim/engine/outcome.h"
#include "topology/machine.h"

namespace slicesim {

// Fills in `busiest_links`: the busiest wire of each kind that carried anything, busiest first.
void ReportBusiestLinks(const Machine& machine, const Outcome& outcome, proto::Result& result);

}  // namespace slicesim
