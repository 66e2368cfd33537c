// What a training step's kernels take, without building its graph.
#pragma once

#include "sim/workload/train/train_config.h"
#include "topology/hardware.h"

namespace slicesim {

// A device's kernels in the layers, the logits and the optimizer, one after another.
Seconds ComputeBound(const TrainConfig& config, const Hardware& hardware);

}  // namespace slicesim
