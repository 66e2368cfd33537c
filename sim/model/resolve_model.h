// The model that a workload names or describes.
#pragma once

#include "absl/status/statusor.h"
#include "proto/train.pb.h"
#include "sim/model/model.h"

namespace slicesim {

// The keys of the model's shape: those of `model`, with `dimensions` over them. They are unchecked.
absl::StatusOr<proto::Dimensions> ResolveDimensions(const proto::Train& spec);

// An assumed shape gets a multiple of `layer_multiple` layers. Errors blame keys.
absl::StatusOr<Model> ResolveModel(const proto::Train& spec, double layer_multiple);

}  // namespace slicesim
