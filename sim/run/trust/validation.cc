#include "sim/run/trust/validation.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "base/spelling.h"
#include "sim/run/findings/findings.h"
#include "sim/run/trust/shipped.h"
#include "sim/run/trust/uncertainty.h"
#include "topology/calibration.h"

namespace slicesim {
namespace {

// A smaller share of a run's time cannot move it by much, and is not worth words.
constexpr double kFairShare = 0.1;

struct UncertainShare {
  const ValidationGroup* group;
  double share;
  Uncertainty uncertainty;
};

// Nothing if the group has no shipped measurements.
std::optional<Uncertainty> UncertaintyIn(const ValidationGroup& group, const proto::Scenario& spec,
                                         const Machine& machine, const proto::Result& result) {
  const proto::Support* shipped = ShippedSupport(group.name);
  if (shipped == nullptr) return std::nullopt;
  const std::vector<Trait> traits = TraitsOf(group, spec, result);
  Uncertainty general = UncertaintyFrom(*shipped, machine.generation().name(), traits);
  // Each source is one draw. This is within 4% of Student's t over the normal, from 5 sources on.
  if (group.open_ended) general.spread *= 1 + 1.0 / std::max(shipped->sources() - 1, 1);
  for (const proto::GroupSupport& entry : machine.hardware().calibration.support()) {
    if (entry.group() != group.name) continue;
    Uncertainty own = OwnUncertaintyFrom(entry.support(), *shipped, traits);
    // Far from the user's measurements, the shipped ones say more.
    if (own.novelties.empty() || own.spread < general.spread) return own;
  }
  return general;
}

double SpreadOf(std::span<const UncertainShare> parts) {
  double spread = 0;
  for (const UncertainShare& part : parts) spread += part.share * part.uncertainty.spread;
  return spread;
}

// The shares of the time, or the workload as a whole unless its exposed traffic alone is less sure.
// Empty if a fair share has no measurements.
std::vector<UncertainShare> UncertainSharesOf(const ValidationGroup& group,
                                              const proto::Scenario& spec, const Machine& machine,
                                              const proto::Result& result) {
  std::vector<UncertainShare> parts;
  for (const auto& [kind, share] : TimeSharesOf(spec, result)) {
    if (group.composed || (group.whole && share < kFairShare)) continue;
    std::optional<Uncertainty> uncertainty = UncertaintyIn(*kind, spec, machine, result);
    if (!uncertainty && share >= kFairShare) return {};
    if (uncertainty) parts.push_back({kind, share, *std::move(uncertainty)});
  }
  if (!group.whole) return parts;
  std::optional<Uncertainty> whole = UncertaintyIn(group, spec, machine, result);
  if (!whole) return {};
  if (whole->own_measurements == 0 && SpreadOf(parts) > whole->spread) return parts;
  return {{&group, 1, *std::move(whole)}};
}

std::string NoveltiesInWords(const Uncertainty& uncertainty) {
  return absl::StrJoin(uncertainty.novelties, "; ",
                       [](std::string* out, const Novelty& novelty) { *out += novelty.words; });
}

std::string BasisOf(const UncertainShare& part) {
  const proto::Support& shipped = *ShippedSupport(part.group->name);
  const Uncertainty& uncertainty = part.uncertainty;
  const char* unit = part.group->composed ? "model" : "source";
  const std::string measured =
      uncertainty.own_measurements > 0
          ? absl::StrCat("your own ", uncertainty.own_measurements, " ", part.group->members,
                         ", each left out of the fit")
          : absl::StrCat(shipped.measurements(), " ", part.group->members, " from ",
                         Count(shipped.sources(), unit),
                         shipped.sources() > 1
                             ? absl::StrCat(", each ", unit, " left out of the fit")
                             : ", predicted from round estimates that were chosen with it in view");
  return absl::StrCat(part.share < 1 - kFairShare ? absl::StrCat("For ", FormatPercent(part.share),
                                                                 " of the time, errors on ")
                                                  : "Errors on ",
                      measured,
                      part.group->open_ended && uncertainty.own_measurements == 0
                          ? ", and widened, since those show few of all trainers and flags."
                          : ".",
                      uncertainty.novelties.empty()
                          ? ""
                          : absl::StrCat(" Unlike them: ", NoveltiesInWords(uncertainty), "."));
}

void ReportInterval(std::span<const UncertainShare> parts, proto::Result& result) {
  const double factor = std::exp(SpreadOf(parts));
  double low = result.total_seconds() / factor;
  for (const proto::OpResult& op : result.ops()) low = std::max(low, op.lower_bound_seconds());
  const double largest = std::ranges::max_element(parts, {}, &UncertainShare::share)->share;
  std::vector<std::string> sentences;
  for (const UncertainShare& part : parts) {
    if (part.share >= std::min(kFairShare, largest)) sentences.push_back(BasisOf(part));
  }
  proto::Interval& interval = *result.mutable_interval();
  interval.set_low_seconds(std::min(low, result.total_seconds()));
  interval.set_high_seconds(result.total_seconds() * factor);
  interval.set_basis(absl::StrJoin(sentences, " "));
}

// Being a little past the measured range widens the interval, but needs no warning.
std::vector<Finding> FindUnvalidated(std::span<const UncertainShare> parts,
                                     bool has_own_constants) {
  std::vector<std::string> sentences;
  for (const UncertainShare& part : parts) {
    std::vector<std::string> far;
    for (const Novelty& novelty : part.uncertainty.novelties) {
      if (novelty.of_generation ? !has_own_constants : novelty.doublings > 1)
        far.push_back(novelty.words);
    }
    if (part.share < kFairShare || far.empty()) continue;
    sentences.push_back(absl::StrCat("This run is unlike the measured ", part.group->members, ": ",
                                     absl::StrJoin(far, "; "), "."));
  }
  if (sentences.empty()) return {};
  sentences.emplace_back(
      "The interval can only estimate what that does; slicesim calibrate fits the model to your "
      "own timings.");
  return {{"outside_validated_range", absl::StrJoin(sentences, " ")}};
}

std::vector<Finding> FindOutdated(const proto::Calibration& own, const proto::Result& result) {
  const bool prices_kernels =
      own.has_matmul_efficiency() || own.has_attention_efficiency() || own.has_hbm_efficiency();
  if (own.format_version() != 1 || !prices_kernels || !result.has_train()) return {};
  return {{"old_calibration",
           "hardware.calibration has format_version 1: its efficiencies were fitted to an earlier "
           "model of a step, so they no longer reproduce the times that they came from. Run "
           "slicesim calibrate again, or remove it."}};
}

// Not an error, since another release may have other groups.
std::vector<Finding> FindUnknownSupport(const proto::Calibration& own) {
  std::vector<std::string> unknown;
  for (const proto::GroupSupport& entry : own.support()) {
    if (FindGroup(entry.group()) == nullptr) unknown.push_back(Quoted(entry.group()));
  }
  if (unknown.empty()) return {};
  const auto name = [](std::string* out, const ValidationGroup& group) { *out += group.name; };
  return {{"unknown_support",
           absl::StrCat("hardware.calibration has support for ", absl::StrJoin(unknown, ", "),
                        ", which this release does not know, so no interval uses it. Name one of ",
                        absl::StrJoin(ValidationGroups(), ", ", name),
                        ", or run slicesim calibrate again.")}};
}

void ReportAccuracy(const ValidationGroup& group, proto::Result& result) {
  const proto::ErrorSummary* errors = ShippedErrors(group.name);
  if (errors == nullptr) return;
  proto::Accuracy& accuracy = *result.mutable_accuracy();
  accuracy.set_group(group.name);
  accuracy.set_measurements(errors->measurements());
  accuracy.set_median_error(errors->median_error());
  accuracy.set_nine_in_ten_error(errors->nine_in_ten_error());
}

}  // namespace

void ReportValidation(const proto::Scenario& spec, const Machine& machine, proto::Result& result) {
  if (machine.hardware().ideal) return;
  const proto::Calibration own = OverridesFor(machine.generation(), spec.hardware());
  AddFindings(FindOutdated(own, result), *result.mutable_findings());
  AddFindings(FindUnknownSupport(own), *result.mutable_findings());
  // No lookup has been measured.
  if (std::ranges::count(spec.workload().ops(), proto::Op::KIND_EMBEDDING, &proto::Op::op) > 0)
    return;
  const ValidationGroup& group = GroupOf(spec, result);
  const std::vector<UncertainShare> parts = UncertainSharesOf(group, spec, machine, result);
  if (parts.empty()) return;
  ReportAccuracy(group, result);
  ReportInterval(parts, result);
  AddFindings(FindUnvalidated(parts, /*has_own_constants=*/own.ByteSizeLong() > 0),
              *result.mutable_findings());
}

}  // namespace slicesim
