#include "sim/evidence/calibrate.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/errors.h"
#include "base/format.h"
#include "base/version.h"
#include "base/yaml/path.h"
#include "sim/evidence/robust_fit.h"
#include "sim/run/run.h"
#include "topology/calibration.h"
#include "topology/catalogue.h"

namespace slicesim {
namespace {

// Of the logarithm. An overhead may well be twice its prior or half of it. A share may differ by a
// quarter, or by as much as would take it to 1.
constexpr double kLeastShareSpread = 0.25;
constexpr double kTimeSpread = 0.7;

// The fit's unknowns are costs: times, and the inverses of shares. This converts either way.
double InvertIfShare(const Constant& constant, double value) {
  return constant.is_share() ? 1 / value : value;
}

Unknown UnknownFor(const Constant& constant) {
  const double prior = InvertIfShare(constant, constant.In(PriorCalibration()));
  if (!constant.is_share()) return {prior, kTimeSpread, 0};
  return {prior, std::max(kLeastShareSpread, std::log(prior)), 1};
}

// The constants that are set in `constants` override the scenario's own.
void Override(const std::string& generation, const proto::Calibration& constants,
              NamedScenario& scenario) {
  proto::GenerationCalibration& entry = *scenario.file.spec.mutable_hardware()->add_calibration();
  entry.set_generation(generation);
  *entry.mutable_constants() = constants;
}

// Fits all of `free` to measurements of one generation.
absl::StatusOr<std::vector<Estimate>> FitTogether(const std::vector<Constant>& free,
                                                  const std::vector<Measurement*>& measurements) {
  FitProblem problem{.measurements = static_cast<int>(measurements.size())};
  std::ranges::transform(free, std::back_inserter(problem.unknowns), UnknownFor);
  problem.ratio = [&](int row, const std::vector<double>& costs) -> absl::StatusOr<double> {
    proto::Calibration trial;
    for (int i = 0; i < free.size(); ++i) free[i].Set(InvertIfShare(free[i], costs[i]), trial);
    NamedScenario scenario = measurements[row]->scenario;
    Override(measurements[row]->result.system().generation(), trial, scenario);
    ASSIGN_OR_RETURN(const proto::Result result, RunNamedScenario(scenario));
    return result.total_seconds() / measurements[row]->measured_seconds();
  };
  return FitRobustly(problem);
}

const char* NoteOn(const Constant& constant, const Estimate& estimate) {
  if (estimate.measurements == 0) return "no measurement depends on it";
  if (estimate.evidence == Evidence::kTooSlight) return "the measurements hardly depend on it";
  if (estimate.evidence == Evidence::kConfounded)
    return "the measurements cannot tell it from the other constants";
  const bool at_limit = constant.is_share() && RoundToDigits(1 / estimate.cost, 3) == 1;
  return at_limit ? "at its limit" : "";
}

// The measurements of one generation, and what they say of each constant.
class GenerationFit {
 public:
  void Add(Measurement& measurement) {
    const bool computes = measurement.result.breakdown().compute_seconds() > 0;
    (computes ? computing_ : collectives_).push_back(&measurement);
  }

  absl::Status FitToCollectives() { return Fit(Constants(), collectives_); }
  absl::Status FitToComputing(const std::vector<Constant>& free) { return Fit(free, computing_); }

  bool DependsOn(const Constant& constant) const {
    return estimates_.contains(constant.name()) && estimates_.at(constant.name()).measurements > 0;
  }

  // Puts the fitted constants in force in the measurements' results too.
  absl::Status Rerun() {
    for (Measurement* measurement : All()) {
      ASSIGN_OR_RETURN(measurement->result, RunNamedScenario(measurement->scenario));
    }
    return absl::OkStatus();
  }

  void Report(proto::CalibrationReport& report) {
    const Measurement& first = *All().front();
    const proto::Generation& generation =
        *FindGeneration(first.result.system().generation()).value();
    const proto::Calibration in_force =
        ResolveCalibration(generation, first.scenario.file.spec.hardware()).value();
    for (const Constant& constant : Constants()) {
      const Estimate& estimate = estimates_[constant.name()];
      proto::CalibrationReport::Constant& row = *report.add_constants();
      row.set_generation(generation.name());
      row.set_name(constant.name());
      row.set_unit(constant.is_share() ? "share" : "seconds");
      row.set_value(constant.In(in_force));
      row.set_fitted(estimate.evidence == Evidence::kEnough);
      if (row.fitted()) row.set_uncertainty(RoundToDigits(estimate.uncertainty, 2));
      row.set_measurements(estimate.measurements);
      row.set_note(NoteOn(constant, estimate));
    }
  }

 private:
  std::vector<Measurement*> All() const {
    std::vector<Measurement*> all = collectives_;
    all.insert(all.end(), computing_.begin(), computing_.end());
    return all;
  }

  // A first fit shows which constants the measurements determine. The others will keep their
  // values, so the second fit has them at those.
  absl::Status Fit(const std::vector<Constant>& free,
                   const std::vector<Measurement*>& measurements) {
    ASSIGN_OR_RETURN(const std::vector<Estimate> first, FitTogether(free, measurements));
    std::vector<Constant> determined;
    for (int i = 0; i < free.size(); ++i) {
      estimates_[free[i].name()] = first[i];
      if (first[i].evidence == Evidence::kEnough) determined.push_back(free[i]);
    }
    ASSIGN_OR_RETURN(const std::vector<Estimate> second, FitTogether(determined, measurements));
    proto::Calibration fitted;
    for (int i = 0; i < determined.size(); ++i) {
      estimates_[determined[i].name()].cost = second[i].cost;
      determined[i].Set(RoundToDigits(InvertIfShare(determined[i], second[i].cost), 3), fitted);
    }
    for (Measurement* measurement : All())
      Override(measurement->result.system().generation(), fitted, measurement->scenario);
    return absl::OkStatus();
  }

  std::vector<Measurement*> collectives_;
  std::vector<Measurement*> computing_;
  std::map<std::string, Estimate> estimates_;  // By constant.
};

using GenerationFits = std::map<std::string, GenerationFit>;

// A run that computes would bend a network constant to make up for the compute model's own errors,
// so it may fit none that the collectives depend on. ICI is alike enough from one generation to the
// next for a relative's collectives to count as well; DCN is not.
std::vector<Constant> LeftToComputing(const GenerationFit& own, const GenerationFits& all) {
  std::vector<Constant> left = Constants();
  std::erase_if(left, [&](const Constant& constant) {
    if (constant.name().starts_with("dcn_")) return own.DependsOn(constant);
    return std::ranges::any_of(all,
                               [&](const auto& other) { return other.second.DependsOn(constant); });
  });
  return left;
}

absl::Status RefuseIdeal(const ScenarioFile& file) {
  if (file.spec.hardware().model() != proto::Hardware::MODEL_IDEAL) return absl::OkStatus();
  return Locate(BadKey("hardware.model", "the ideal model has no constants to fit",
                       "remove hardware.model, or pass --set hardware.model=calibrated"),
                file.tree);
}

}  // namespace

absl::StatusOr<proto::CalibrationReport> Calibrate(MeasurementSet set,
                                                   const OnProgress& on_progress) {
  proto::CalibrationReport report;
  report.set_slicesim_version(Version());
  report.set_format_version(kCalibrationFormatVersion);
  *report.mutable_before() = AccuracyOf(set);

  GenerationFits fits;
  for (Measurement& measurement : set.measurements) {
    RETURN_IF_ERROR(RefuseIdeal(measurement.scenario.file));
    fits[measurement.result.system().generation()].Add(measurement);
  }
  for (auto& [generation, fit] : fits) RETURN_IF_ERROR(fit.FitToCollectives());
  const GenerationFits by_collectives = fits;
  int done = 0;
  for (auto& [generation, fit] : fits) {
    RETURN_IF_ERROR(fit.FitToComputing(LeftToComputing(fit, by_collectives)));
    RETURN_IF_ERROR(fit.Rerun());
    fit.Report(report);
    on_progress(1.0 * ++done / fits.size());
  }
  *report.mutable_after() = AccuracyOf(set);
  return report;
}

}  // namespace slicesim
