// Fits the constants of the calibrated model to measurements. docs/calibration.md has the method.
#pragma once

#include "absl/status/statusor.h"
#include "proto/accuracy.pb.h"
#include "sim/evidence/accuracy.h"

namespace slicesim {

enum class FitStart {
  // For a user's fleet. Each generation starts from the constants in force, and the measurements
  // are left out a few at a time.
  kInForce,
  // As the shipped constants are made. Generations are pooled, and whole sources are left out.
  kPrior,
};

absl::StatusOr<proto::CalibrationReport> Calibrate(const MeasurementSet& set, FitStart start,
                                                   const OnProgress& on_progress);

}  // namespace slicesim
