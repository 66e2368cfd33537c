#include "sim/evidence/response.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "sim/engine/engine.h"
#include "sim/graph/cost_model.h"
#include "sim/run/placement_search.h"

namespace slicesim {
namespace {

// From a constant's value to its cost, or back.
double InvertIfShare(const Constant& constant, double value) {
  return constant.is_share() ? 1 / value : value;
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

ResponseTracker::ResponseTracker(const Measurement& measurement, Scenario scenario)
    : measurement_(&measurement), scenario_(std::move(scenario)) {}

absl::StatusOr<ResponseTracker> ResponseTracker::Start(const Measurement& measurement, Costs at,
                                                       std::span<const int> probed) {
  const ScenarioFile& file = measurement.scenario.file;
  ASSIGN_OR_RETURN(Scenario placed, BuildPlacedScenario(file.spec, file.folder));
  ResponseTracker tracker(measurement, std::move(placed));
  tracker.probed_.assign(probed.begin(), probed.end());
  ASSIGN_OR_RETURN(tracker.response_.ratio, tracker.RatioAt(at));
  tracker.response_.at = std::move(at);
  RETURN_IF_ERROR(tracker.Probe());
  return tracker;
}

absl::StatusOr<bool> ResponseTracker::MoveTo(const Costs& costs) {
  constexpr double kForeseen = 0.005;
  double growth = 1;
  for (const int i : probed_) {
    const double grown = response_.shares[i] * costs[i] / response_.at[i];
    growth += grown - std::exchange(response_.shares[i], grown);
  }
  for (double& share : response_.shares) share /= growth;
  const double expected = response_.ratio * growth;
  response_.at = costs;
  ASSIGN_OR_RETURN(response_.ratio, RatioAt(costs));
  const bool had_moved = std::exchange(moved_, true);
  if (had_moved && std::abs(expected / response_.ratio - 1) < kForeseen) return true;
  RETURN_IF_ERROR(Probe());
  std::erase_if(probed_, [&](int i) { return response_.shares[i] == 0; });
  return false;
}

// The mesh and the op graph depend on no constant.
absl::StatusOr<double> ResponseTracker::RatioAt(const Costs& costs) {
  const proto::Scenario& spec = measurement_->scenario.file.spec;
  proto::Hardware hardware = spec.hardware();
  Override(measurement_->generation(), CalibrationOf(costs), hardware);
  ASSIGN_OR_RETURN(scenario_.machine, BuildMachine(spec.slice(), hardware));
  Workload& workload = scenario_.workload;
  Price(CostModel(scenario_.machine.hardware(), workload.software), workload.graph);
  ASSIGN_OR_RETURN(const Outcome outcome, Simulate(scenario_, scenario_.faults, {}));
  return outcome.total.value() / measurement_->measured().time();
}

absl::Status ResponseTracker::Probe() {
  constexpr double kRaise = 0.05;
  constexpr double kRounding = 1e-7;
  response_.shares.assign(response_.at.size(), 0);
  for (const int i : probed_) {
    Costs raised = response_.at;
    raised[i] *= 1 + kRaise;
    ASSIGN_OR_RETURN(const double ratio, RatioAt(raised));
    const double share = (ratio / response_.ratio - 1) / kRaise;
    if (std::abs(share) > kRounding) response_.shares[i] = share;
  }
  return absl::OkStatus();
}

}  // namespace slicesim
