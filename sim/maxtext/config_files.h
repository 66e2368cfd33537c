// The YAML files of a launch: its config, that file's parents, and its model's.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/yaml/tree.h"
#include "sim/maxtext/launch.h"

namespace slicesim {

struct ConfigFiles {
  std::optional<YamlNode> base;  // MaxText's base.yml, if it is at hand.
  std::vector<YamlNode> chain;   // The others, the oldest parent first.
  std::vector<std::filesystem::path> paths;
  std::vector<std::string> warnings;
};

// Built-in values stand in for MaxText's own files where they are not at hand. Refuses a launch or
// a file that is not one of a training step.
absl::StatusOr<ConfigFiles> ReadConfigFiles(const Launch& launch);

// models/<name>.yml from near the files, or else what it is known to hold.
absl::StatusOr<YamlNode> ReadModelKeys(const ConfigFiles& files, const std::string& name);

}  // namespace slicesim
