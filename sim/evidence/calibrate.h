// Fits the constants of the calibrated model to measurements. docs/calibration.md has the method.
#pragma once

#include "absl/status/statusor.h"
#include "proto/accuracy.pb.h"
#include "sim/evidence/accuracy.h"

namespace slicesim {

// Each generation is fitted apart: first to its measurements of collectives alone, and then, for
// the constants that those have no say in, to the runs that also compute.
absl::StatusOr<proto::CalibrationReport> Calibrate(MeasurementSet set,
                                                   const OnProgress& on_progress);

}  // namespace slicesim
