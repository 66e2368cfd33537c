// What to change when a training step does not fit, or wastes time.
#pragma once

#include <optional>
#include <string>

#include "base/units.h"
#include "sim/workload/train/train_config.h"

namespace slicesim {

// With room for twice a device's even share of routed tokens. Nothing if it has no more than that.
std::optional<TrainConfig> WithSmallerExpertBuffers(const TrainConfig& config);
inline constexpr char kSmallerExpertBuffers[] =
    "set ragged_buffer_factor to 2, which drops tokens if routing is very uneven";

// As advice: the cheapest change after which the step clearly fits in a device of `machine`.
std::string SmallestChangeToFit(const TrainConfig& config, const Machine& machine);

}  // namespace slicesim
