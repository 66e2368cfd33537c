// Paths into a YAML tree, such as "workload.ops[0].size".
#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "base/yaml/tree.h"

namespace slicesim {

// Applies "path=value", as `--set` does. The value is YAML and replaces what was there. Missing
// mappings are made, and an index one past a list's end appends.
absl::Status ApplySetting(absl::string_view setting, YamlNode& root);

// The same for a value that is already a tree. An error has no place.
absl::Status SetAt(absl::string_view path, YamlNode value, YamlNode& root);

// Puts in front of an error the place of the key that it blames, or of that key's nearest parent
// in the tree. An error that blames no key is returned as it is.
absl::Status Locate(const absl::Status& status, const YamlNode& root);

}  // namespace slicesim
