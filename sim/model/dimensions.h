// From the keys of a model's shape to its layer specs.
#pragma once

#include "absl/status/statusor.h"
#include "proto/train.pb.h"
#include "sim/model/model.h"

namespace slicesim {

// `shape` with the keys of `changes` in place of its own.
proto::Dimensions Overridden(proto::Dimensions shape, const proto::Dimensions& changes);

// Errors blame keys under `workload.train.dimensions`.
absl::StatusOr<Model> ModelOf(const proto::Dimensions& given);

}  // namespace slicesim
