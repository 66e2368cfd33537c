// The model's errors on scenarios/validation, each with its source left out of the fit.
#pragma once

#include "absl/strings/string_view.h"
#include "proto/accuracy.pb.h"

namespace slicesim {

// Both are null for a group without measurements.
const proto::ErrorSummary* ShippedErrors(absl::string_view group);
const proto::Support* ShippedSupport(absl::string_view group);

}  // namespace slicesim
