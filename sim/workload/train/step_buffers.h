// What a training step holds in a device's HBM, and when. docs/training.md has the sizes.
#pragma once

#include <vector>

#include "sim/graph/buffer.h"
#include "sim/workload/train/step_outline.h"

namespace slicesim {

// What the device stores between steps.
struct TrainingState {
  Bytes weights;
  Bytes gradients;
  Bytes optimizer;
  Bytes updated;  // The optimizer's state, and the weights that this device updates from it.
};

TrainingState StateOf(const TrainConfig& config, const StepOutline& outline);

// Of the last accumulation step, which holds no less than the others. Their steps are the outline's
// turns, and one more for the optimizer.
std::vector<Buffer> BuffersOf(const TrainConfig& config, const StepOutline& outline);

}  // namespace slicesim
