// What to change when a training step does not fit.
#pragma once

#include <string>

#include "base/units.h"
#include "sim/workload/train/train_config.h"

namespace slicesim {

// As advice: the cheapest change after which the step clearly fits in `usable`.
std::string SmallestChangeToFit(const TrainConfig& config, Bytes usable);

}  // namespace slicesim
