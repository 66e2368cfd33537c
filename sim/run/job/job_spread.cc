#include "sim/run/job/job_spread.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

namespace slicesim {
namespace {

constexpr int kSampleRuns = 2'000;
constexpr double kMostFailuresToDraw = 1'000;  // Per run, on average.

// Not std::exponential_distribution, whose values differ between standard libraries.
Seconds DrawExponential(Seconds mean, std::mt19937_64& random) {
  const double uniform = static_cast<double>((random() >> 11) + 1) * 0x1p-53;  // In (0, 1].
  return mean * -std::log(uniform);
}

// The duration of one random run. It steps from failure to failure, so the number of checkpoints
// costs no time.
Seconds SampleRun(const JobPlan& plan, std::mt19937_64& random) {
  Seconds now;
  Seconds failure = DrawExponential(plan.between_failures, random);
  for (const Stretches& stretches : StretchesOf(plan)) {
    auto left = static_cast<double>(stretches.count);
    while (left > 0) {
      const double unharmed =
          std::clamp(std::floor((failure - now) / stretches.first_try), 0.0, left);
      now += unharmed * stretches.first_try;
      left -= unharmed;
      if (left == 0) break;
      do {
        now = failure + plan.restart + stretches.retry;
        failure += DrawExponential(plan.between_failures, random);
      } while (failure < now);
      --left;
    }
  }
  return now;
}

JobSpread SampledSpread(const JobPlan& plan, uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<Seconds> runs(kSampleRuns);
  for (Seconds& run : runs) run = SampleRun(plan, random);
  std::sort(runs.begin(), runs.end());
  return {runs[kSampleRuns / 10], runs[kSampleRuns * 9 / 10]};
}

// The variance of one stretch's duration, with the mean time between failures, M, as the unit. A
// stretch takes min(F, x) + [F < x] Y, where F is the time to the next failure, x the first try,
// and Y the wait for a window of d = restart + retry with no failure in it.
double VarianceOfOne(const Stretches& stretch, const JobPlan& plan) {
  const double x = stretch.first_try / plan.between_failures;
  const double d = (plan.restart + stretch.retry) / plan.between_failures;
  const double fails = -std::expm1(-x);                      // P(F < x), and also E min(F, x).
  const double until_failure = fails - x * std::exp(-x);     // E F [F < x], and E min(F, x)^2 / 2.
  const double wait = std::expm1(d);                         // E Y
  const double wait_squared = 2 * std::exp(d) * (wait - d);  // E Y^2
  const double mean = fails * (1 + wait);
  return std::max(0.0, 2 * until_failure * (1 + wait) + fails * wait_squared - mean * mean);
}

// Takes the time that failures add as gamma-distributed, which is right both for one stretch with
// many retries and for a sum of many stretches. The quantiles are Wilson and Hilferty's (1931).
JobSpread FittedSpread(const JobPlan& plan, const JobExpectation& mean) {
  constexpr double kNormalP90 = 1.2815515655446004;
  double variance = 0;
  for (const Stretches& stretches : StretchesOf(plan))
    variance += static_cast<double>(stretches.count) * VarianceOfOne(stretches, plan);
  const Seconds added = mean.total - mean.without_failures();
  if (added <= Seconds(0)) return {mean.total, mean.total};
  const double width = plan.between_failures * std::sqrt(variance) / added / 3;
  const auto quantile = [&](double z) {
    return mean.without_failures() +
           added * std::pow(std::max(0.0, 1 - width * width + z * width), 3);
  };
  return {quantile(-kNormalP90), quantile(kNormalP90)};
}

}  // namespace

JobSpread SpreadOf(const JobPlan& plan, uint64_t seed) {
  const JobExpectation mean = ExpectationOf(plan);
  return mean.total / plan.between_failures <= kMostFailuresToDraw ? SampledSpread(plan, seed)
                                                                   : FittedSpread(plan, mean);
}

}  // namespace slicesim
