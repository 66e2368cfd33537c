#include "sim/run/job/job_model.h"

#include <algorithm>
#include <cmath>

namespace slicesim {
namespace {

int64_t PartsOf(int64_t whole, int64_t part) { return (whole + part - 1) / part; }

// A checkpoint waits until the one before it is stored.
Stretches StretchesOfSteps(const JobPlan& plan, int64_t steps, int64_t count) {
  const Seconds work = plan.step * static_cast<double>(steps);
  return {.count = count,
          .first_try = std::max(work, plan.background_write) + plan.pause,
          .retry = work + plan.pause + plan.background_write};
}

// The first try fails with chance 1 - exp(-first_try/M), and then exp(retry/M) retries are needed.
double RetriesOfOne(const Stretches& stretch, const JobPlan& plan) {
  return -std::expm1(-(stretch.first_try / plan.between_failures)) *
         std::exp(stretch.retry / plan.between_failures);
}

// Each retry costs exp(R/M) failures, since restarts fail too, and failures come M apart. With no
// background write this is Daly's M exp(R/M) (exp((work + pause)/M) - 1).
Seconds MeanOfOne(const Stretches& stretch, const JobPlan& plan) {
  return plan.between_failures * std::exp(plan.restart / plan.between_failures) *
         RetriesOfOne(stretch, plan);
}

// The best interval if every stretch were a middle one. Time per step falls and then rises.
int64_t BestSteadyInterval(const JobPlan& plan) {
  const auto time_per_step = [&](int64_t steps) {
    return MeanOfOne(StretchesOfSteps(plan, steps, 1), plan) / static_cast<double>(steps);
  };
  int64_t low = 1;
  int64_t high = plan.steps;
  while (low < high) {
    const int64_t third = (high - low) / 3;
    if (time_per_step(low + third) <= time_per_step(high - third)) {
      high -= third + 1;
    } else {
      low += third + 1;
    }
  }
  return low;
}

}  // namespace

std::array<Stretches, 3> StretchesOf(const JobPlan& plan) {
  const int64_t every = std::min(plan.checkpoint_every, plan.steps);
  const int64_t count = PartsOf(plan.steps, every);
  Stretches first = StretchesOfSteps(plan, every, 1);
  first.first_try = first.retry;
  return {first, StretchesOfSteps(plan, every, std::max<int64_t>(count - 2, 0)),
          StretchesOfSteps(plan, plan.steps - (count - 1) * every, count > 1 ? 1 : 0)};
}

JobExpectation ExpectationOf(const JobPlan& plan) {
  const Seconds one_restart =
      plan.between_failures * std::expm1(plan.restart / plan.between_failures);
  JobExpectation mean{.useful = plan.step * static_cast<double>(plan.steps)};
  Seconds without_failures;
  for (const Stretches& stretches : StretchesOf(plan)) {
    if (stretches.count == 0) continue;  // Zero times an infinite mean is no number.
    const auto count = static_cast<double>(stretches.count);
    without_failures += count * stretches.first_try;
    mean.total += count * MeanOfOne(stretches, plan);
    mean.restarts += count * RetriesOfOne(stretches, plan) * one_restart;
  }
  // Rounding must not make a part negative.
  mean.checkpoints = std::max(Seconds(0), without_failures - mean.useful);
  mean.total = std::max(mean.total, mean.without_failures());
  mean.lost_work = std::max(Seconds(0), mean.total - mean.without_failures() - mean.restarts);
  return mean;
}

JobPlan WithBestInterval(JobPlan plan) {
  const int64_t steady = BestSteadyInterval(plan);
  plan.checkpoint_every = steady;
  // A job of few stretches does better if they come out even.
  const int64_t count = PartsOf(plan.steps, steady);
  for (int64_t parts = std::max<int64_t>(count - 2, 1); parts <= count + 1; ++parts) {
    JobPlan even = plan;
    even.checkpoint_every = PartsOf(plan.steps, parts);
    if (ExpectationOf(even).total < ExpectationOf(plan).total) plan = even;
  }
  return plan;
}

}  // namespace slicesim
