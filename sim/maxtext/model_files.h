// What MaxText's files in configs/models/ say besides the shapes, which are the presets'.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "sim/maxtext/key_table.h"

namespace slicesim {

struct ModelFile {
  std::string block;
  std::string preset;  // With the model's shape; empty if it is not modelled.
  KeyValues others;    // The further keys that bear on a step.
};

// Nothing unless MaxText takes this `model_name`.
std::optional<ModelFile> FindModelFile(absl::string_view name);

std::vector<std::string> ModelFileNames();

}  // namespace slicesim
