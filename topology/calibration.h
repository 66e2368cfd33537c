// The constants of the calibrated model, and where a generation gets each from.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/hardware.pb.h"

namespace slicesim {

// The constants of version 1 were fitted to steps with fewer kernels, and made up for the others.
inline constexpr int kCalibrationFormatVersion = 2;

// In place of a generation under `hardware.calibration`: every generation.
inline constexpr char kAllGenerations[] = "all";

// A double of proto::Calibration.
class Constant {
 public:
  explicit Constant(const google::protobuf::FieldDescriptor& field) : field_(&field) {}

  const std::string& name() const { return field_->name(); }
  bool is_share() const;
  // "share", "seconds", "bytes" or "number".
  const char* unit() const;

  bool IsSetIn(const proto::Calibration& constants) const;
  double In(const proto::Calibration& constants) const;
  void Set(double value, proto::Calibration& constants) const;

 private:
  const google::protobuf::FieldDescriptor* field_;
};

const std::vector<Constant>& Constants();

// Each share 1 and every other constant 0.
proto::Calibration NeutralCalibration();

// `written`, with the constants that it implies. Some were split off from an older one, and a
// calibration that sets only the older one means by it what it meant before.
proto::Calibration WithImplied(proto::Calibration written);

// What a scenario's `hardware` says of a generation: its own entries over those for `all`.
proto::Calibration OverridesFor(const proto::Generation& generation,
                                const proto::Hardware& overrides);

// Each constant from the first that has it of: the overrides, the generation's shipped fit, the
// shipped fit that all generations share, and the prior.
absl::StatusOr<proto::Calibration> ResolveCalibration(const proto::Generation& generation,
                                                      const proto::Hardware& overrides);

}  // namespace slicesim
