// Least squares with a robust loss, for a model that is slow to evaluate.
//
// Each unknown is a positive cost, such as a latency or the inverse of an efficiency, and the fit
// is on its logarithm. A predicted time is close to a weighted sum of costs. So each round finds
// those weights by one evaluation per cost, and Levenberg-Marquardt then works on the sums alone.
#pragma once

#include <functional>
#include <vector>

#include "absl/status/statusor.h"

namespace slicesim {

struct Unknown {
  double prior;   // The cost that is likeliest before any measurement.
  double spread;  // The standard deviation of its logarithm about that.
  double least;   // That the cost can be.
};

struct FitProblem {
  std::vector<Unknown> unknowns;
  int measurements = 0;
  // Predicted over measured time, given a cost for each unknown.
  std::function<absl::StatusOr<double>(int measurement, const std::vector<double>& costs)> ratio;
};

enum class Evidence {
  kEnough,
  kTooSlight,   // The measurements hardly depend on it.
  kConfounded,  // They depend on it only as they do on other unknowns.
};

struct Estimate {
  double cost = 0;
  double uncertainty = 0;  // The standard error of its logarithm.
  int measurements = 0;    // That depend on it.
  Evidence evidence = Evidence::kTooSlight;
};

// One for each unknown.
absl::StatusOr<std::vector<Estimate>> FitRobustly(const FitProblem& problem);

}  // namespace slicesim
