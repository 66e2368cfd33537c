// A model's shape, from its Hugging Face config.json.
#pragma once

#include "absl/status/statusor.h"
#include "base/yaml/tree.h"
#include "proto/train.pb.h"

namespace slicesim {

// Of the text model, with no multi-token prediction. An error starts with its place in the file.
absl::StatusOr<proto::Dimensions> ShapeOfConfig(const YamlNode& root);

}  // namespace slicesim
