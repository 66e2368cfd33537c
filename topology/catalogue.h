// The built-in figures of every TPU generation, read from topology/data/.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "proto/hardware.pb.h"

namespace slicesim {

const std::vector<proto::Generation>& Generations();

// By name or type prefix, in any letter case.
absl::StatusOr<const proto::Generation*> FindGeneration(absl::string_view name);

// The `hardware` block that `slicesim calibrate` prints for the shipped measurements.
const proto::Hardware& ShippedCalibration();

// An estimate of every constant, for any generation.
const proto::Calibration& PriorCalibration();

}  // namespace slicesim
