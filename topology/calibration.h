// Where each fitted constant of a generation comes from.
#pragma once

#include "absl/status/statusor.h"
#include "proto/hardware.pb.h"

namespace slicesim {

inline constexpr int kCalibrationFormatVersion = 1;

// Each share 1 and each time 0.
proto::Calibration NeutralCalibration();

// Each constant from the first that has it of: the overrides, the generation's shipped fit, and the
// shipped fits of its relatives.
absl::StatusOr<proto::Calibration> ResolveCalibration(const proto::Generation& generation,
                                                      const proto::Hardware& overrides);

}  // namespace slicesim
