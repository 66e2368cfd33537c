#include "topology/calibration.h"

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/options.pb.h"
#include "topology/catalogue.h"

namespace slicesim {
namespace {

// The constants that `hardware` has for a generation, under any of its names.
proto::Calibration ConstantsFor(const std::string& generation, const proto::Hardware& hardware) {
  proto::Calibration constants;
  for (const proto::GenerationCalibration& entry : hardware.calibration()) {
    const absl::StatusOr<const proto::Generation*> named = FindGeneration(entry.generation());
    if (named.ok() && (*named)->name() == generation) constants.MergeFrom(entry.constants());
  }
  return constants;
}

// Kernels are tiled for the MXU, so their efficiencies carry over only to one of the same width.
proto::Calibration LentBy(const std::string& relative, const proto::Generation& borrower) {
  proto::Calibration constants = ConstantsFor(relative, ShippedCalibration());
  const proto::Generation& lender = *FindGeneration(relative).value();
  if (lender.hardware().chip().mxu_width() != borrower.hardware().chip().mxu_width()) {
    constants.clear_matmul_efficiency();
    constants.clear_attention_efficiency();
    constants.clear_hbm_efficiency();
  }
  return constants;
}

absl::Status CheckOverride(const proto::GenerationCalibration& entry) {
  const std::string key = "hardware.calibration." + entry.generation();
  const absl::StatusOr<const proto::Generation*> named = FindGeneration(entry.generation());
  if (!named.ok()) return Blame(key, named.status());
  if (entry.constants().format_version() <= kCalibrationFormatVersion) return absl::OkStatus();
  return BadKey(
      key + ".format_version",
      absl::StrCat("this calibration has format version ", entry.constants().format_version(),
                   ", and this program reads ", kCalibrationFormatVersion),
      "upgrade slicesim, or run slicesim calibrate again");
}

}  // namespace

bool Constant::is_share() const {
  return field_->options().GetExtension(proto::range) == proto::RANGE_SHARE;
}

bool Constant::IsSetIn(const proto::Calibration& constants) const {
  return proto::Calibration::GetReflection()->HasField(constants, field_);
}

double Constant::In(const proto::Calibration& constants) const {
  return proto::Calibration::GetReflection()->GetDouble(constants, field_);
}

void Constant::Set(double value, proto::Calibration& constants) const {
  proto::Calibration::GetReflection()->SetDouble(&constants, field_, value);
}

std::vector<Constant> Constants() {
  std::vector<Constant> constants;
  const auto& type = *proto::Calibration::descriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    if (type.field(i)->cpp_type() == google::protobuf::FieldDescriptor::CPPTYPE_DOUBLE)
      constants.emplace_back(*type.field(i));
  }
  return constants;
}

proto::Calibration NeutralCalibration() {
  proto::Calibration neutral;
  for (const Constant& constant : Constants()) constant.Set(constant.is_share() ? 1 : 0, neutral);
  return neutral;
}

absl::StatusOr<proto::Calibration> ResolveCalibration(const proto::Generation& generation,
                                                      const proto::Hardware& overrides) {
  for (const proto::GenerationCalibration& entry : overrides.calibration())
    RETURN_IF_ERROR(CheckOverride(entry));
  proto::Calibration constants = PriorCalibration();
  for (int i = generation.relatives_size() - 1; i >= 0; --i)
    constants.MergeFrom(LentBy(generation.relatives(i), generation));
  constants.MergeFrom(ConstantsFor(generation.name(), ShippedCalibration()));
  constants.MergeFrom(ConstantsFor(generation.name(), overrides));
  return constants;
}

std::string FittedTo(const std::string& constant, const proto::Generation& generation,
                     const proto::Hardware& overrides) {
  const Constant wanted(*proto::Calibration::descriptor()->FindFieldByName(constant));
  if (wanted.IsSetIn(ConstantsFor(generation.name(), overrides)) ||
      wanted.IsSetIn(ConstantsFor(generation.name(), ShippedCalibration())))
    return generation.name();
  for (const std::string& relative : generation.relatives()) {
    if (wanted.IsSetIn(LentBy(relative, generation))) return relative;
  }
  return "";
}

}  // namespace slicesim
