// Assembles a configuration as MaxText does.
#pragma once

#include "absl/status/statusor.h"
#include "sim/maxtext/config.h"
#include "sim/maxtext/launch.h"

namespace slicesim {

// From the lowest precedence to the highest: the file's `base_config` chain, the file, the model's
// file, and then the `key=value` arguments and M_KEY environment variables. An error about keys is
// left in the configuration's status, so that more can join it.
absl::StatusOr<MaxTextConfig> LoadMaxTextConfig(const Launch& launch, bool ignore_unknown);

}  // namespace slicesim
