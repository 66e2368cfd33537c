// A scenario as it was written, with what it takes to point at a line of it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/yaml/tree.h"
#include "proto/scenario.pb.h"

namespace slicesim {

struct ScenarioFile {
  YamlNode tree;
  proto::Scenario spec;  // With a model's config.json read into its `dimensions`.
  std::string folder;    // Against which the paths in it are resolved.
};

// Reads a file, or standard input for "-", and applies each "path=value" in turn.
absl::StatusOr<ScenarioFile> LoadScenarioFile(const std::string& path,
                                              std::span<const std::string> settings = {});

// The same from a tree, which may be null if the settings say everything.
absl::StatusOr<ScenarioFile> MakeScenarioFile(YamlNode tree, std::span<const std::string> settings,
                                              std::string folder = ".");

// The same from command-line arguments, each of which is the text at a path.
absl::StatusOr<ScenarioFile> ScenarioFromArguments(
    const std::vector<std::pair<const char*, std::string>>& arguments,
    std::span<const std::string> settings);

}  // namespace slicesim
