#include "sim/evidence/response.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "sim/engine/engine.h"
#include "sim/graph/cost_model.h"
#include "sim/run/placement_search.h"
#include "sim/run/run.h"

namespace slicesim {
namespace {

// From a constant's value to its cost, or back.
double InvertIfShare(const Constant& constant, double value) {
  return constant.is_share() ? 1 / value : value;
}

// The mesh and the op graph depend on no constant, so the scenario is only priced again.
absl::StatusOr<Seconds> TimeOn(const proto::Scenario& spec, Scenario& scenario) {
  ASSIGN_OR_RETURN(scenario.machine, BuildMachine(spec.slice(), spec.hardware()));
  Price(CostModel(scenario.machine.hardware(), scenario.workload.software),
        scenario.workload.graph);
  ASSIGN_OR_RETURN(const Outcome outcome, Simulate(scenario, scenario.faults, {}));
  return outcome.total;
}

}  // namespace

Costs CostsOf(const proto::Calibration& constants) {
  Costs costs;
  for (const Constant& constant : Constants())
    costs.push_back(InvertIfShare(constant, constant.In(constants)));
  return costs;
}

proto::Calibration CalibrationOf(const Costs& costs) {
  proto::Calibration constants;
  for (int i = 0; i < costs.size(); ++i)
    Constants()[i].Set(InvertIfShare(Constants()[i], costs[i]), constants);
  return constants;
}

void Override(const std::string& generation, const proto::Calibration& constants,
              proto::Hardware& hardware) {
  proto::GenerationCalibration& entry = *hardware.add_calibration();
  entry.set_generation(generation);
  *entry.mutable_constants() = constants;
}

Response Response::MovedTo(const Costs& costs) const {
  Response moved{costs, ratio, shares};
  double growth = 1;
  for (int i = 0; i < shares.size(); ++i) {
    if (shares[i] != 0) moved.shares[i] *= costs[i] / at[i];
    growth += moved.shares[i] - shares[i];
  }
  moved.ratio *= growth;
  for (double& share : moved.shares) share /= growth;
  return moved;
}

ResponseTracker::ResponseTracker(const Measurement& measurement, std::span<const int> probed)
    : measurement_(&measurement), probed_(probed.begin(), probed.end()) {}

absl::StatusOr<ResponseTracker> ResponseTracker::Start(const Measurement& measurement,
                                                       const Costs& at,
                                                       std::span<const int> probed) {
  ResponseTracker tracker(measurement, probed);
  if (!measurement.group().composed) {
    const ScenarioFile& file = measurement.scenario.file;
    ASSIGN_OR_RETURN(tracker.scenario_, BuildPlacedScenario(file.spec, file.folder));
  }
  ASSIGN_OR_RETURN(const std::vector<double> ratios, tracker.RatiosAt(at));
  RETURN_IF_ERROR(tracker.Probe(at, ratios));
  return tracker;
}

bool ResponseTracker::DependsOn(int constant) const {
  return std::ranges::any_of(responses_,
                             [&](const Response& one) { return one.shares[constant] != 0; });
}

absl::StatusOr<bool> ResponseTracker::MoveTo(const Costs& costs) {
  constexpr double kForeseen = 0.005;
  ASSIGN_OR_RETURN(const std::vector<double> ratios, RatiosAt(costs));
  bool foreseen = std::exchange(moved_, true);
  for (int i = 0; i < ratios.size(); ++i) {
    responses_[i] = responses_[i].MovedTo(costs);
    const double expected = std::exchange(responses_[i].ratio, ratios[i]);
    foreseen = foreseen && std::abs(expected / ratios[i] - 1) < kForeseen;
  }
  if (foreseen) return true;
  RETURN_IF_ERROR(Probe(costs, ratios));
  std::erase_if(probed_, [&](int constant) { return !DependsOn(constant); });
  return false;
}

absl::StatusOr<std::vector<double>> ResponseTracker::RatiosAt(const Costs& costs) {
  ScenarioFile file = measurement_->scenario.file;
  Override(measurement_->generation(), CalibrationOf(costs), *file.spec.mutable_hardware());
  if (scenario_) {
    ASSIGN_OR_RETURN(const Seconds time, TimeOn(file.spec, *scenario_));
    return std::vector{time.value() / file.spec.measured().time()};
  }
  ASSIGN_OR_RETURN(const proto::Result result, RunScenario(file));
  std::vector<double> ratios;
  for (const Timing& timing : TimingsOf(file.spec, result)) ratios.push_back(timing.ratio());
  return ratios;
}

absl::Status ResponseTracker::Probe(const Costs& at, std::span<const double> ratios) {
  constexpr double kRaise = 0.05;
  constexpr double kRounding = 1e-7;
  responses_.clear();
  for (const double ratio : ratios) responses_.push_back({at, ratio, std::vector(at.size(), 0.0)});
  for (const int constant : probed_) {
    Costs raised = at;
    raised[constant] *= 1 + kRaise;
    ASSIGN_OR_RETURN(const std::vector<double> slower, RatiosAt(raised));
    for (int i = 0; i < ratios.size(); ++i) {
      const double share = (slower[i] / ratios[i] - 1) / kRaise;
      if (std::abs(share) > kRounding) responses_[i].shares[constant] = share;
    }
  }
  return absl::OkStatus();
}

}  // namespace slicesim
