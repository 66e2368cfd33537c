// The scenarios under some paths.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/scenario/scenario_file.h"

namespace slicesim {

struct NamedScenario {
  // Its path from the folder that the given paths share, and so the same from any working folder.
  std::string name;
  bool found_in_folder = false;  // Rather than named by its own path.
  ScenarioFile file;
};

// In the order of their names, each once. A folder stands for all .yaml, .yml and .json files below
// it, apart from hidden ones, and must have one or else a profile. A profile stands for the
// scenario that replays it, on the slice that `settings` give. The files in `except` are passed
// over.
absl::StatusOr<std::vector<NamedScenario>> LoadScenarios(std::span<const std::string> paths,
                                                         std::span<const std::string> settings,
                                                         std::span<const std::string> except = {});

}  // namespace slicesim
