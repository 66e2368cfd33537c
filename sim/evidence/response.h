// How a measurement's predicted time responds to the constants.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/hardware.pb.h"
#include "sim/evidence/accuracy.h"
#include "sim/scenario/scenario.h"
#include "topology/calibration.h"

namespace slicesim {

// A value for each of Constants(), such that time grows with it: a share's inverse, and any other
// constant as it is.
using Costs = std::vector<double>;

Costs CostsOf(const proto::Calibration& constants);
proto::Calibration CalibrationOf(const Costs& costs);

// Puts `constants` in force for that generation, over whatever `hardware` says.
void Override(const std::string& generation, const proto::Calibration& constants,
              proto::Hardware& hardware);

// A predicted time as a weighted sum of costs, which it nearly is. Fits work on these sums alone,
// so that they need few simulations, and leaving a source out needs none.
struct Response {
  Costs at;
  double ratio = 1;            // Predicted over measured time, there.
  std::vector<double> shares;  // By constant: how much of that time is in proportion to its cost.

  // The same sum, written about other costs.
  Response MovedTo(const Costs& costs) const;
};

// Keeps one measurement's responses true as the fit moves.
class ResponseTracker {
 public:
  // Finds a share for each constant in `probed`. The measurement must outlive the tracker.
  static absl::StatusOr<ResponseTracker> Start(const Measurement& measurement, const Costs& at,
                                               std::span<const int> probed);

  const Measurement& measurement() const { return *measurement_; }
  // One for each of its timings.
  const std::vector<Response>& responses() const { return responses_; }
  bool DependsOn(int constant) const;

  // Simulates at `costs`. It probes again after the first move, which is the long one, and whenever
  // a weighted sum did not foresee its time. Returns whether it could do without.
  absl::StatusOr<bool> MoveTo(const Costs& costs);

 private:
  ResponseTracker(const Measurement& measurement, std::span<const int> probed);

  absl::StatusOr<std::vector<double>> RatiosAt(const Costs& costs);
  absl::Status Probe(const Costs& at, std::span<const double> ratios);

  const Measurement* measurement_;
  std::optional<Scenario> scenario_;  // Absent if its times are composed.
  std::vector<int> probed_;           // Once it has moved, only those on which a time depends.
  bool moved_ = false;
  std::vector<Response> responses_;
};

}  // namespace slicesim
