// Assembles a configuration as MaxText does.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "sim/maxtext/config.h"

namespace slicesim {

// From the lowest precedence to the highest: the file's `base_config` chain, the file, the model's
// file, and then the `key=value` arguments and M_KEY environment variables.
absl::StatusOr<MaxTextConfig> LoadMaxTextConfig(const std::string& path,
                                                std::span<const std::string> arguments);

}  // namespace slicesim
