#include "topology/calibration.h"

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/options.pb.h"
#include "topology/catalogue.h"

namespace slicesim {
namespace {

void MergeShipped(const std::string& generation, proto::Calibration& into) {
  for (const proto::GenerationCalibration& entry : ShippedCalibration().calibration()) {
    if (entry.generation() == generation) into.MergeFrom(entry.constants());
  }
}

}  // namespace

proto::Calibration NeutralCalibration() {
  proto::Calibration neutral;
  const auto& type = *proto::Calibration::descriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    const auto* field = type.field(i);
    if (field->cpp_type() != field->CPPTYPE_DOUBLE) continue;
    const bool share = field->options().GetExtension(proto::range) == proto::RANGE_SHARE;
    proto::Calibration::GetReflection()->SetDouble(&neutral, field, share ? 1 : 0);
  }
  return neutral;
}

absl::StatusOr<proto::Calibration> ResolveCalibration(const proto::Generation& generation,
                                                      const proto::Hardware& overrides) {
  proto::Calibration constants = NeutralCalibration();
  for (int i = generation.relatives_size() - 1; i >= 0; --i) {
    MergeShipped(generation.relatives(i), constants);
  }
  MergeShipped(generation.name(), constants);
  for (const proto::GenerationCalibration& entry : overrides.calibration()) {
    const std::string key = "hardware.calibration." + entry.generation();
    const absl::StatusOr<const proto::Generation*> named = FindGeneration(entry.generation());
    if (!named.ok()) return Blame(key, named.status());
    if (entry.constants().format_version() > kCalibrationFormatVersion) {
      return BadKey(
          key + ".format_version",
          absl::StrCat("this calibration has format version ", entry.constants().format_version(),
                       ", and this program reads ", kCalibrationFormatVersion),
          "upgrade slicesim, or run slicesim calibrate again");
    }
    if (*named == &generation) constants.MergeFrom(entry.constants());
  }
  return constants;
}

}  // namespace slicesim
