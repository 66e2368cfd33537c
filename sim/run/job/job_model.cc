#include "sim/run/job/job_model.h"

#include <algorithm>
#include <cmath>

namespace slicesim {
namespace {

int64_t PartsOf(int64_t whole, int64_t part) { return (whole - 1) / part + 1; }

// `count` middle stretches of that many steps. A checkpoint waits until the one before it is
// stored.
Stretches StretchesOfSteps(const JobPlan& plan, double steps, int64_t count) {
  const Seconds work = plan.pace() * steps;
  return {.count = count,
          .first_try = std::max(work, plan.background_write) + plan.pause,
          .retry = work + plan.pause + plan.background_write};
}

// The mean number of retries of one stretch. With M the mean time between failures, the first try
// fails with chance 1 - exp(-first_try/M), and then exp(retry/M) retries are needed.
double RetriesOfOne(const Stretches& stretch, const JobPlan& plan) {
  return -std::expm1(-(stretch.first_try / plan.between_failures)) *
         std::exp(stretch.retry / plan.between_failures);
}

// The mean duration of one stretch. Each retry stands for exp(R/M) failures, since a restart of
// length R can fail too, and failures come M apart. With no background write this is Daly's M
// exp(R/M) (exp((work + pause)/M) - 1).
Seconds MeanOfOne(const Stretches& stretch, const JobPlan& plan) {
  return plan.between_failures * std::exp(plan.restart / plan.between_failures) *
         RetriesOfOne(stretch, plan);
}

// Where a function that falls and then rises is least, from `low` to `high`. Ties go to the left.
template <typename Function>
int64_t PlaceOfLeast(int64_t low, int64_t high, Function function) {
  while (low < high) {
    const int64_t third = (high - low) / 3;
    if (function(low + third) <= function(high - third)) {
      high -= third + 1;
    } else {
      low += third + 1;
    }
  }
  return low;
}

// Finds the best interval by branch and bound. The expected total is a saw-tooth in the interval:
// it is convex only among intervals that cut the job into the same number of stretches.
class IntervalSearch {
 public:
  explicit IntervalSearch(const JobPlan& plan) : best_(plan) {
    best_.checkpoint_every = std::clamp<int64_t>(plan.checkpoint_every, 1, plan.steps);
    least_ = ExpectationOf(best_).total;
    // Counts are negated so that ties, as between infinite totals, go to shorter stretches.
    best_even_count_ =
        -PlaceOfLeast(-plan.steps, -1, [&](int64_t negated) { return EvenTotal(-negated); });
  }

  JobPlan Run() {
    Try(PartsOf(best_.steps, best_even_count_));
    Search(1, best_.steps);
    return best_;
  }

 private:
  Seconds TotalAt(int64_t interval) const {
    JobPlan plan = best_;
    plan.checkpoint_every = interval;
    return ExpectationOf(plan).total;
  }

  // The total of `count` middle stretches that share the steps evenly. The mean of a stretch is
  // convex in its steps, so no uneven cut does better.
  Seconds EvenTotal(int64_t count) const {
    const auto parts = static_cast<double>(count);
    return parts *
           MeanOfOne(StretchesOfSteps(best_, static_cast<double>(best_.steps) / parts, 1), best_);
  }

  // What the first stretch takes beyond a middle one, for its startup and for want of a head start.
  // It never falls as the interval grows.
  Seconds ExtraOfFirst(int64_t interval) const {
    const Seconds head_start =
        std::min(best_.pace() * static_cast<double>(interval), best_.background_write);
    return best_.between_failures * std::exp(best_.restart / best_.between_failures) *
           (std::expm1(head_start / best_.between_failures) -
            std::expm1(-(best_.startup / best_.between_failures)));
  }

  void Try(int64_t interval) {
    if (const Seconds total = TotalAt(interval); total < least_) {
      least_ = total;
      best_.checkpoint_every = interval;
    }
  }

  void Search(int64_t low, int64_t high) {
    constexpr double kBeyondRounding = 1 - 1e-12;
    const int64_t fewest = PartsOf(best_.steps, high);
    const int64_t most = PartsOf(best_.steps, low);
    const Seconds bound = EvenTotal(std::clamp(best_even_count_, fewest, most)) + ExtraOfFirst(low);
    if (!(bound < least_ * kBeyondRounding)) return;
    if (fewest == most) {
      Try(PlaceOfLeast(low, high, [&](int64_t interval) { return TotalAt(interval); }));
      return;
    }
    // The halves part where the number of stretches changes.
    const int64_t middle = PartsOf(best_.steps, fewest + (most - fewest) / 2);
    Search(low, middle - 1);
    Search(middle, high);
  }

  JobPlan best_;
  Seconds least_;
  int64_t best_even_count_ = 1;
};

}  // namespace

std::array<Stretches, 3> StretchesOf(const JobPlan& plan) {
  const int64_t every = std::min(plan.checkpoint_every, plan.steps);
  const int64_t count = PartsOf(plan.steps, every);
  const auto of_steps = [&](int64_t steps, int64_t how_many) {
    return StretchesOfSteps(plan, static_cast<double>(steps), how_many);
  };
  Stretches first = of_steps(every, 1);
  first.first_try = plan.startup + first.retry;
  return {first, of_steps(every, std::max<int64_t>(count - 2, 0)),
          of_steps(plan.steps - (count - 1) * every, count > 1 ? 1 : 0)};
}

JobExpectation ExpectationOf(const JobPlan& plan) {
  const Seconds one_restart =
      plan.between_failures * std::expm1(plan.restart / plan.between_failures);
  JobExpectation mean{.useful = plan.step * static_cast<double>(plan.steps),
                      .stalls = plan.startup + plan.stall * static_cast<double>(plan.steps)};
  Seconds without_failures;
  for (const Stretches& stretches : StretchesOf(plan)) {
    if (stretches.count == 0) continue;  // Zero times an infinite mean is no number.
    const auto count = static_cast<double>(stretches.count);
    without_failures += count * stretches.first_try;
    mean.total += count * MeanOfOne(stretches, plan);
    mean.restarts += count * RetriesOfOne(stretches, plan) * one_restart;
  }
  // Rounding must not make a part negative.
  mean.checkpoints = std::max(Seconds(0), without_failures - mean.useful - mean.stalls);
  mean.total = std::max(mean.total, mean.without_failures());
  mean.lost_work = std::max(Seconds(0), mean.total - mean.without_failures() - mean.restarts);
  return mean;
}

JobPlan WithBestInterval(const JobPlan& plan) { return IntervalSearch(plan).Run(); }

}  // namespace slicesim
