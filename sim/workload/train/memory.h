// What a training step needs of a device's HBM.
#pragma once

#include <string>

#include "base/units.h"
#include "sim/workload/train/train_config.h"

namespace slicesim {

// The weights that a device stores between uses, without the norms' scales.
struct StoredWeights {
  double pipelined;
  double outer;  // The embedding, the leading dense layers and the logits.
};

StoredWeights WeightsPerDevice(const TrainConfig& config);

struct MemoryUse {
  Bytes state;
  Bytes activations;
  Bytes gathered;

  Bytes total() const { return state + activations + gathered; }
};

MemoryUse MemoryPerDevice(const TrainConfig& config);

// The smallest change after which the step fits in `hbm`, as advice.
std::string SmallestChangeToFit(const TrainConfig& config, Bytes hbm);

}  // namespace slicesim
