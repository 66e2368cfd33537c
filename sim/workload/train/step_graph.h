// A step's outline as an op graph on a mesh.
#pragma once

#include "sim/graph/op_graph.h"
#include "sim/workload/train/layer_loop.h"
#include "sim/workload/train/step_outline.h"

namespace slicesim {

OpGraph StepGraph(const TrainConfig& config, const StepOutline& outline, const Mesh& mesh);

// The same step before it is unrolled into nodes, which is most of the work.
struct StepLoop {
  OpGraph graph;  // Has only ops and groups.
  LayerLoop loop;
};

StepLoop StepLoopOf(const TrainConfig& config, const StepOutline& outline, const Mesh& mesh);

}  // namespace slicesim
