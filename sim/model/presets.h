// The models that are built in, by MaxText's names.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "proto/train.pb.h"

namespace slicesim {

// Aliases included.
std::vector<std::string> PresetNames();

// Whether the name is a further one for another preset's shape.
bool IsPresetAlias(absl::string_view name);

// For a model of MaxText's that is left out, the error says why.
absl::StatusOr<proto::Dimensions> FindPreset(absl::string_view name);

}  // namespace slicesim
