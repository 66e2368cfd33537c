// How a measurement's predicted time responds to the constants.
#pragma once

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
};

// Keeps one measurement's response true as the fit moves.
class ResponseTracker {
 public:
  // Finds a share for each constant in `probed`. The measurement must outlive the tracker.
  static absl::StatusOr<ResponseTracker> Start(const Measurement& measurement, Costs at,
                                               std::span<const int> probed);

  const Response& response() const { return response_; }

  // Simulates at `costs`. It probes again after the first move, which is the long one, and whenever
  // the weighted sum did not foresee the time. Returns whether it could do without.
  absl::StatusOr<bool> MoveTo(const Costs& costs);

 private:
  ResponseTracker(const Measurement& measurement, Scenario scenario);

  absl::StatusOr<double> RatioAt(const Costs& costs);
  absl::Status Probe();

  const Measurement* measurement_;
  Scenario scenario_;
  std::vector<int> probed_;  // Once it has moved, only those on which the time depends.
  bool moved_ = false;
  Response response_;
};

}  // namespace slicesim
