// The scenario for a launch of MaxText.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/maxtext/launch.h"

namespace slicesim {

struct ImportedScenario {
  std::string yaml;  // It starts with the warnings and the notes, as comments.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
};

// `settings` are the "path=value" to apply to the scenario. One that could not run is refused.
absl::StatusOr<ImportedScenario> ImportMaxText(const Launch& launch,
                                               std::span<const std::string> settings,
                                               bool ignore_unknown);

}  // namespace slicesim
