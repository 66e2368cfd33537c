// A step's outline as an op graph on a mesh.
#pragma once

#include "sim/graph/op_graph.h"
#include "sim/workload/train/step_outline.h"

namespace slicesim {

OpGraph StepGraph(const TrainConfig& config, const StepOutline& outline, const Mesh& mesh);

}  // namespace slicesim
