// The models that are built in, by MaxText's names.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "proto/train.pb.h"

namespace slicesim {

std::vector<std::string> PresetNames();

absl::StatusOr<proto::Dimensions> FindPreset(absl::string_view name);

}  // namespace slicesim
