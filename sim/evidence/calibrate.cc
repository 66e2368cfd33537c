#include "sim/evidence/calibrate.h"

#include <algorithm>
#include <map>
#include <optional>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/version.h"
#include "base/yaml/path.h"
#include "sim/evidence/constant_fit.h"
#include "sim/evidence/support.h"
#include "topology/catalogue.h"

namespace slicesim {
namespace {

// To three digits, as they are printed.
proto::Calibration RoundedConstants(const std::vector<FittedCost>& fitted) {
  proto::Calibration constants = CalibrationOf(CostsIn(fitted));
  for (const Constant& constant : Constants())
    constant.Set(RoundToDigits(constant.In(constants), 3), constants);
  return constants;
}

absl::Status Repredict(const FittedCosts& fitted, Measurement& measurement) {
  Override(measurement.generation(), RoundedConstants(fitted.at(measurement.generation())),
           *measurement.scenario.file.spec.mutable_hardware());
  ASSIGN_OR_RETURN(measurement.result, RunNamedScenario(measurement.scenario));
  return absl::OkStatus();
}

FitTurn TurnOf(const Measurement* measurement) {
  if (measurement->group().composed) return FitTurn::kComposed;
  return measurement->result.breakdown().compute_seconds() > 0 ? FitTurn::kComputing
                                                               : FitTurn::kCollectives;
}

// Names the measurements that share a bias. Those of servers do if they ran one release.
std::string BiasedAlike(const Measurement& measurement) {
  return measurement.group().composed ? measurement.measured().series() : measurement.project();
}

// The timed measurements of a set, and their responses as the fit moves.
class Fitter {
 public:
  Fitter(const MeasurementSet& set, FitStart start) : start_(start) {
    for (const Measurement& measurement : set.measurements) {
      const proto::Generation& generation = *FindGeneration(measurement.generation()).value();
      const proto::Hardware& hardware = measurement.scenario.file.spec.hardware();
      initial_.try_emplace(
          generation.name(),
          CostsOf(start == FitStart::kPrior ? PriorCalibration()
                                            : ResolveCalibration(generation, hardware).value()));
      if (!measurement.timings().empty() && measurement.result.total_seconds() > 0)
        timed_.push_back(&measurement);
    }
    std::ranges::stable_sort(timed_, {}, TurnOf);
  }

  // Fits and simulates in turn, until the responses foresee the times.
  absl::StatusOr<FittedCosts> Settle(const OnProgress& on_progress) {
    constexpr int kMostRounds = 6;
    for (const Measurement* measurement : timed_) {
      RETURN_IF_ERROR(Track(*measurement));
      on_progress(0.5 * trackers_.size() / timed_.size());
    }
    bool foreseen = false;
    for (int round = 0; round < kMostRounds && !foreseen; ++round) {
      const FittedCosts fitted = Without(std::nullopt);
      foreseen = true;
      for (ResponseTracker& tracker : trackers_) {
        ASSIGN_OR_RETURN(const bool held,
                         tracker.MoveTo(CostsIn(fitted.at(tracker.measurement().generation()))));
        foreseen = foreseen && held;
      }
      on_progress(0.5 + 0.5 * (round + 1) / kMostRounds);
    }
    return Without(std::nullopt);
  }

  // A fit to the measurements that are not in `fold`.
  FittedCosts Without(const std::optional<std::string>& fold) const {
    std::vector<FitRow> rows;
    for (const ResponseTracker& tracker : trackers_) {
      const Measurement& measurement = tracker.measurement();
      if (FoldOf(measurement) == fold) continue;
      const std::vector<Timing> timings = measurement.timings();
      for (int i = 0; i < timings.size(); ++i) {
        rows.push_back({measurement.generation(), BiasedAlike(measurement), timings[i].group,
                        TurnOf(&measurement), tracker.responses()[i]});
      }
    }
    return Fit(rows);
  }

  // Measurements of one fold are left out together.
  std::string FoldOf(const Measurement& measurement) const {
    constexpr int kFolds = 10;
    if (start_ == FitStart::kPrior) return measurement.project();
    return absl::StrCat((std::ranges::find(timed_, &measurement) - timed_.begin()) % kFolds);
  }

  // Null if the fit starts from the prior.
  const Costs* InForceOn(const std::string& generation) const {
    return start_ == FitStart::kInForce ? &initial_.at(generation) : nullptr;
  }

  bool CanLeaveOut() const { return start_ == FitStart::kPrior || timed_.size() > 1; }

 private:
  FittedCosts Fit(std::span<const FitRow> rows) const {
    if (start_ == FitStart::kInForce) return FitApart(rows, initial_);
    std::vector<std::string> generations;
    generations.reserve(initial_.size());
    for (const auto& entry : initial_) generations.push_back(entry.first);
    return FitPooled(rows, generations, CostsOf(PriorCalibration()));
  }

  // Each probe is a simulation, so those are spared that cannot matter.
  bool IsWorthProbing(int constant, const Measurement& measurement) const {
    if (initial_.at(measurement.generation())[constant] == 0) return false;
    if (IsOfEngine(Constants()[constant]) != measurement.group().composed) return false;
    if (IsOfDcn(Constants()[constant]))
      return std::ranges::any_of(measurement.result.ops(), &proto::OpResult::crosses_dcn);
    if (IsOfUntuned(Constants()[constant])) return &measurement.group() == FindGroup("untuned");
    return first_seen_[constant] >= TurnOf(&measurement);
  }

  absl::Status Track(const Measurement& measurement) {
    std::vector<int> probed;
    for (int i = 0; i < Constants().size(); ++i) {
      if (IsWorthProbing(i, measurement)) probed.push_back(i);
    }
    ASSIGN_OR_RETURN(
        ResponseTracker tracker,
        ResponseTracker::Start(measurement, initial_.at(measurement.generation()), probed));
    for (const int i : probed) {
      if (tracker.DependsOn(i)) first_seen_[i] = std::min(first_seen_[i], TurnOf(&measurement));
    }
    trackers_.push_back(std::move(tracker));
    return absl::OkStatus();
  }

  FitStart start_;
  std::map<std::string, Costs> initial_;   // By generation.
  std::vector<const Measurement*> timed_;  // In the order of their turns.
  std::vector<ResponseTracker> trackers_;
  // By constant: the earliest turn that depends on it, or else the last.
  std::vector<FitTurn> first_seen_ = std::vector(Constants().size(), FitTurn::kComposed);
};

absl::StatusOr<MeasurementSet> PredictLeftOut(const MeasurementSet& set, const Fitter& fitter) {
  MeasurementSet left_out = set;
  std::map<std::string, FittedCosts> by_fold;
  for (int i = 0; i < set.measurements.size(); ++i) {
    const auto [fit, is_new] = by_fold.try_emplace(fitter.FoldOf(set.measurements[i]));
    if (is_new) fit->second = fitter.Without(fit->first);
    RETURN_IF_ERROR(Repredict(fit->second, left_out.measurements[i]));
  }
  return left_out;
}

const char* NoteOn(const Constant& constant, const FittedCost& fitted) {
  if (fitted.measurements == 0) return "no measurement depends on it";
  switch (fitted.evidence) {
    case Evidence::kTooSlight:
      return "the measurements hardly depend on it";
    case Evidence::kConfounded:
      return "the measurements cannot tell it from the other constants";
    case Evidence::kEnough:
      break;
  }
  return constant.is_share() && RoundToDigits(1 / fitted.cost, 3) == 1 ? "at its limit" : "";
}

// A constant that the measurements can tell from the others takes up all that those miss, however
// small its own part of the time. Empty unless it has moved further than fleets differ.
std::string WarningOnMove(const Constant& constant, double fitted_cost, double cost_in_force) {
  constexpr double kFarFactor = 4;  // Twice the spread of an overhead's prior.
  const double factor = std::max(fitted_cost / cost_in_force, cost_in_force / fitted_cost);
  if (factor <= kFarFactor) return "";
  const bool rose = (fitted_cost > cost_in_force) != constant.is_share();
  return absl::StrCat("suspect: ", FormatNumber(RoundToDigits(factor, 2)), " times ",
                      rose ? "above" : "below",
                      " the value in force, so it may stand in for another cause and mislead on "
                      "other runs. Check the measurements, and add some of other shapes");
}

void ReportConstants(const std::string& generation, const std::vector<FittedCost>& fitted,
                     const Costs* in_force, proto::CalibrationReport& report) {
  const proto::Calibration values = RoundedConstants(fitted);
  proto::Calibration written;
  for (int i = 0; i < fitted.size(); ++i) {
    if (fitted[i].evidence == Evidence::kEnough) Constants()[i].Set(1, written);
  }
  const proto::Calibration implied = WithImplied(written);
  for (int i = 0; i < fitted.size(); ++i) {
    const Constant& constant = Constants()[i];
    proto::CalibrationReport::Constant& row = *report.add_constants();
    row.set_generation(generation);
    row.set_name(constant.name());
    row.set_unit(constant.unit());
    row.set_value(constant.In(values));
    row.set_fitted(constant.IsSetIn(written));
    row.set_pinned(!row.fitted() && constant.IsSetIn(implied));
    if (row.fitted()) row.set_uncertainty(RoundToDigits(fitted[i].uncertainty, 2));
    row.set_measurements(fitted[i].measurements);
    const std::string warning = row.fitted() && in_force != nullptr
                                    ? WarningOnMove(constant, fitted[i].cost, (*in_force)[i])
                                    : "";
    row.set_note(warning.empty() ? NoteOn(constant, fitted[i]) : warning);
  }
}

void ReportLeftOut(const MeasurementSet& left_out, FitStart start,
                   proto::CalibrationReport& report) {
  *report.mutable_left_out() = AccuracyOf(left_out);
  if (start == FitStart::kPrior) return ReportSupport(left_out, *report.mutable_left_out());
  for (const proto::Coverage& measured : report.left_out().coverage()) {
    const std::vector<proto::GroupSupport> entries = OwnSupportOf(left_out, measured.generation());
    if (entries.empty()) continue;
    proto::CalibrationReport::OwnSupport& own = *report.add_support();
    own.set_generation(measured.generation());
    own.mutable_support()->Add(entries.begin(), entries.end());
  }
}

absl::Status RefuseIdeal(const ScenarioFile& file) {
  if (file.spec.hardware().model() != proto::Hardware::MODEL_IDEAL) return absl::OkStatus();
  return Locate(BadKey("hardware.model", "the ideal model has no constants to fit",
                       "remove hardware.model, or pass --set hardware.model=calibrated"),
                file.tree);
}

}  // namespace

absl::StatusOr<proto::CalibrationReport> Calibrate(const MeasurementSet& set, FitStart start,
                                                   const OnProgress& on_progress) {
  for (const Measurement& measurement : set.measurements)
    RETURN_IF_ERROR(RefuseIdeal(measurement.scenario.file));
  proto::CalibrationReport report;
  report.set_slicesim_version(Version());
  report.set_format_version(kCalibrationFormatVersion);
  *report.mutable_before() = AccuracyOf(set);

  Fitter fitter(set, start);
  ASSIGN_OR_RETURN(const FittedCosts fitted, fitter.Settle(on_progress));
  for (const auto& [generation, costs] : fitted)
    ReportConstants(generation, costs, fitter.InForceOn(generation), report);
  MeasurementSet after = set;
  for (Measurement& measurement : after.measurements)
    RETURN_IF_ERROR(Repredict(fitted, measurement));
  *report.mutable_after() = AccuracyOf(after);

  if (!fitter.CanLeaveOut()) return report;
  ASSIGN_OR_RETURN(const MeasurementSet left_out, PredictLeftOut(set, fitter));
  ReportLeftOut(left_out, start, report);
  return report;
}

}  // namespace slicesim
