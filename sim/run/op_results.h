#pragma once

#include "proto/result.pb.h"
#include "sim/engine/outcome.h"
#include "sim/graph/op_graph.h"

namespace slicesim {

// Fills in `ops`, `communication` and `flops_per_device`.
void ReportOps(const OpGraph& graph, const Outcome& outcome, proto::Result& result);

}  // namespace slicesim
