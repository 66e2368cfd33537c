// The scenario for a MaxText configuration and command line.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace slicesim {

struct ImportedScenario {
  std::string yaml;  // It starts with the warnings, as comments.
  std::vector<std::string> warnings;
};

// `arguments` are MaxText's "key=value", and `settings` the "path=value" to apply to the scenario.
// A scenario that could not run is refused.
absl::StatusOr<ImportedScenario> ImportMaxText(const std::string& path,
                                               std::span<const std::string> arguments,
                                               std::span<const std::string> settings);

}  // namespace slicesim
