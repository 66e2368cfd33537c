// The kernels of a training step. docs/training.md has their shapes and bytes.
#pragma once

#include <vector>

#include "sim/graph/kernel.h"
#include "sim/workload/train/step_buffers.h"

namespace slicesim {

using Kernels = std::vector<Kernel>;

// The kernels of a layer, as the rows in which the result shows them.
struct LayerKernels {
  Kernels forward;
  Kernels forward_attention;
  Kernels recompute;  // What the remat policy did not save, attention included.
  Kernels backward_attention;
  Kernels backward;
};

LayerKernels KernelsOf(const LayerShare& layer, const TrainConfig& config);

// The lookup, or the scatter of its gradient.
Kernels EmbeddingKernels(const TrainConfig& config);

// The output projection and the loss, forward and backward.
Kernels LogitsKernels(const TrainConfig& config);

// The update, and with accumulation the sums before it.
Kernels OptimizerKernels(const TrainConfig& config, const TrainingState& state);

}  // namespace slicesim
