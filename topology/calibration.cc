#include "topology/calibration.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/options.pb.h"
#include "base/spelling.h"
#include "topology/catalogue.h"

namespace slicesim {
namespace {

bool IsForAll(const proto::GenerationCalibration& entry) {
  return Canonical(entry.generation()) == kAllGenerations;
}

// The entries that bear on a generation, under any of its names. Later ones take precedence.
std::vector<const proto::Calibration*> EntriesFor(const proto::Generation& generation,
                                                  const proto::Hardware& hardware) {
  std::vector<const proto::Calibration*> entries;
  for (const proto::GenerationCalibration& entry : hardware.calibration()) {
    if (IsForAll(entry)) entries.push_back(&entry.constants());
  }
  for (const proto::GenerationCalibration& entry : hardware.calibration()) {
    if (std::ranges::count(generation.type_prefixes(), Canonical(entry.generation())) > 0)
      entries.push_back(&entry.constants());
  }
  return entries;
}

absl::Status CheckOverride(const proto::GenerationCalibration& entry) {
  const std::string key = "hardware.calibration." + entry.generation();
  if (!IsForAll(entry)) {
    const absl::StatusOr<const proto::Generation*> named = FindGeneration(entry.generation());
    if (!named.ok()) return Blame(key, named.status());
  }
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

const char* Constant::unit() const {
  if (is_share()) return "share";
  const proto::Unit unit = field_->options().GetExtension(proto::unit);
  if (unit == proto::UNIT_SECONDS) return "seconds";
  return unit == proto::UNIT_BYTES ? "bytes" : "number";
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

const std::vector<Constant>& Constants() {
  static const std::vector<Constant> constants = [] {
    std::vector<Constant> doubles;
    const auto& type = *proto::Calibration::descriptor();
    for (int i = 0; i < type.field_count(); ++i) {
      if (type.field(i)->cpp_type() == google::protobuf::FieldDescriptor::CPPTYPE_DOUBLE)
        doubles.emplace_back(*type.field(i));
    }
    return doubles;
  }();
  return constants;
}

proto::Calibration NeutralCalibration() {
  proto::Calibration neutral;
  for (const Constant& constant : Constants()) constant.Set(constant.is_share() ? 1 : 0, neutral);
  return neutral;
}

proto::Calibration WithImplied(proto::Calibration written) {
  if (written.has_launch_overhead() && !written.has_permute_launch_overhead())
    written.set_permute_launch_overhead(written.launch_overhead());
  if (written.has_launch_overhead() && !written.has_mesh_step_latency())
    written.set_mesh_step_latency(0);
  if (written.has_dcn_efficiency() && !written.has_dcn_one_way_efficiency())
    written.set_dcn_one_way_efficiency(written.dcn_efficiency());
  if (written.has_dcn_reduce_efficiency() && !written.has_dcn_scatter_efficiency()) {
    // 2 / all-reduce = 1 / reduce-scatter + 1 / all-gather, and an all-gather adds nothing.
    const double all_reduce = written.dcn_reduce_efficiency();
    written.set_dcn_scatter_efficiency(all_reduce / (2 - all_reduce));
  }
  return written;
}

proto::Calibration OverridesFor(const proto::Generation& generation,
                                const proto::Hardware& overrides) {
  proto::Calibration written;
  for (const proto::Calibration* entry : EntriesFor(generation, overrides))
    written.MergeFrom(*entry);
  return WithImplied(std::move(written));
}

absl::StatusOr<proto::Calibration> ResolveCalibration(const proto::Generation& generation,
                                                      const proto::Hardware& overrides) {
  for (const proto::GenerationCalibration& entry : overrides.calibration())
    RETURN_IF_ERROR(CheckOverride(entry));
  proto::Calibration constants = PriorCalibration();
  for (const proto::Calibration* entry : EntriesFor(generation, ShippedCalibration()))
    constants.MergeFrom(*entry);
  constants.MergeFrom(OverridesFor(generation, overrides));
  return constants;
}

}  // namespace slicesim
