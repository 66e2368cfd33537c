// The constants of the calibrated model, and where a generation gets each from.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/hardware.pb.h"

namespace slicesim {

inline constexpr int kCalibrationFormatVersion = 1;

// A double of proto::Calibration: a share or a time.
class Constant {
 public:
  explicit Constant(const google::protobuf::FieldDescriptor& field) : field_(&field) {}

  const std::string& name() const { return field_->name(); }
  bool is_share() const;

  bool IsSetIn(const proto::Calibration& constants) const;
  double In(const proto::Calibration& constants) const;
  void Set(double value, proto::Calibration& constants) const;

 private:
  const google::protobuf::FieldDescriptor* field_;
};

std::vector<Constant> Constants();

// Each share 1 and each time 0.
proto::Calibration NeutralCalibration();

// Each constant from the first that has it of: the overrides, the generation's shipped fit, the
// shipped fits of its relatives, and the prior.
absl::StatusOr<proto::Calibration> ResolveCalibration(const proto::Generation& generation,
                                                      const proto::Hardware& overrides);

// The generation whose value of the named constant `generation` uses; empty if it uses the prior.
std::string FittedTo(const std::string& constant, const proto::Generation& generation,
                     const proto::Hardware& overrides);

}  // namespace slicesim
