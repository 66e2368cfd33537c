// A scenario's `sweep.vary`, checked.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/yaml/tree.h"

namespace slicesim {

// The paths that take `all`.
inline constexpr char kTopologyPath[] = "slice.topology";
inline constexpr char kIciPath[] = "mesh.ici";
inline constexpr char kDcnPath[] = "mesh.dcn";

struct Variation {
  std::string path;
  std::vector<YamlNode> values;  // Empty for `all`.
};

// In the order written. `flags` are the `--set` flags that were applied to the scenario; a
// variation may not undo one of those, nor an earlier variation.
absl::StatusOr<std::vector<Variation>> ReadVariations(const YamlNode& scenario,
                                                      std::span<const std::string> flags);

// Whether "path=value", or a bare path, concerns the key `outer` or a part of it.
bool IsWithin(absl::string_view setting, absl::string_view outer);

}  // namespace slicesim
