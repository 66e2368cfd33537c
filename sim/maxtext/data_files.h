// The files of data/, which are built in.
#pragma once

#include "absl/strings/string_view.h"
#include "base/yaml/tree.h"

namespace slicesim {

absl::string_view MaxTextData(absl::string_view name);

// `origin` is the place that messages give for its keys.
YamlNode MaxTextYaml(absl::string_view name, absl::string_view origin);

}  // namespace slicesim
