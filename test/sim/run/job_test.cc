#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "sim/run/job/job_model.h"
#include "sim/run/job/job_spread.h"
#include "test/support/catch.h"

namespace slicesim {
namespace {

JobPlan PlanOf(int64_t steps, int64_t every, double pause, double write, double between_failures,
               double restart) {
  return {Seconds(1),      steps, every, Seconds(pause), Seconds(write), Seconds(between_failures),
          Seconds(restart)};
}

struct PlayedJob {
  double seconds = 0;
  double restarting = 0;
};

// Plays a job checkpoint by checkpoint, sharing no reasoning with the model.
PlayedJob PlayJob(const JobPlan& plan, std::mt19937_64& random) {
  std::exponential_distribution<double> gap(1 / plan.between_failures.value());
  PlayedJob played;
  int64_t stored = 0;
  for (double restart = 0;; restart = plan.restart.value()) {
    const double failure = played.seconds + gap(random);
    played.restarting += std::min(restart, failure - played.seconds);
    double training = played.seconds + restart;
    double written = 0;
    while (true) {
      const int64_t steps = std::min(plan.checkpoint_every, plan.steps - stored);
      training = std::max(training + steps * plan.step.value(), written) + plan.pause.value();
      written = training + plan.background_write.value();
      if (written > failure) break;
      stored += steps;
      if (stored == plan.steps) return {written, played.restarting};
    }
    played.seconds = failure;
  }
}

struct PlayedJobs {
  std::vector<double> seconds;  // Sorted.
  double mean = 0;
  double mean_restarting = 0;
};

PlayedJobs PlayJobs(const JobPlan& plan, int runs) {
  std::mt19937_64 random(7);
  PlayedJobs jobs;
  for (int run = 0; run < runs; ++run) {
    const PlayedJob job = PlayJob(plan, random);
    jobs.seconds.push_back(job.seconds);
    jobs.mean += job.seconds / runs;
    jobs.mean_restarting += job.restarting / runs;
  }
  std::ranges::sort(jobs.seconds);
  return jobs;
}

TEST_CASE("With blocking checkpoints the expected duration is Daly's") {
  // Daly 2006: M exp(R/M) (exp((t + d)/M) - 1) for each interval of t.
  const double t = GENERATE(10, 500, 20'000);
  const double d = GENERATE(0, 30);
  const double m = GENERATE(3'600, 1e9);
  const double r = GENERATE(0, 600);
  const double daly = 1e6 / t * m * std::exp(r / m) * std::expm1((t + d) / m);
  CHECK(ExpectationOf(PlanOf(1'000'000, t, d, 0, m, r)).total.value() == Near(daly));
}

TEST_CASE("The best interval is Daly's higher-order optimum") {
  const double d = GENERATE(5, 30, 300);
  const double m = GENERATE(3'600, 86'400);
  const double x = d / (2 * m);
  const double daly = std::sqrt(2 * d * m) * (1 + std::sqrt(x) / 3 + x / 9) - d;
  const JobPlan best = WithBestInterval(PlanOf(1'000'000'000, 1, d, 0, m, 600));
  CHECK(best.checkpoint_every == Approx(daly).epsilon(0.005));
}

TEST_CASE("No interval beats the best one") {
  const int steps = GENERATE(1, 7, 100, 997);
  const double pause = GENERATE(0, 2, 40);
  const double write = GENERATE(0, 3.5, 25, 400);
  const double between_failures = GENERATE(1, 60, 2'000, 1e7);
  JobPlan plan = PlanOf(steps, 1, pause, write, between_failures, 20);
  Seconds least = Seconds::Infinite();
  for (; plan.checkpoint_every <= steps; ++plan.checkpoint_every)
    least = std::min(least, ExpectationOf(plan).total);
  CAPTURE(steps, pause, write, between_failures);
  CHECK(ExpectationOf(WithBestInterval(plan)).total <= least * (1 + 1e-11));
}

TEST_CASE("The best interval of a job of any length is near Young's") {
  // sqrt(2 x pause x M) = 2,000 steps of 1 s; Daly's correction is 2/3 of the pause.
  JobPlan plan = PlanOf(1, 1, 2, 0, 1e6, 20);
  plan.steps = GENERATE(as<int64_t>(), 1e8, 1e12, 9e18);
  CHECK(WithBestInterval(plan).checkpoint_every == Approx(2'000).epsilon(0.005));
}

TEST_CASE("Without failures a job takes its steps, its pauses and the last write") {
  // Checkpoints after steps 100, 200 and 250.
  const JobPlan plan = PlanOf(250, 100, 3, 20, 1e30, 600);
  CHECK(ExpectationOf(plan).total.value() == Near(250 + 3 * 3 + 20));
  CHECK(ExpectationOf(plan).checkpoints.value() == Near(3 * 3 + 20));
  CHECK(SpreadOf(plan, 0).p90.value() == Near(279));
  // Writes of 150 s hold training up: 100 steps, then three pauses and writes in a row.
  CHECK(ExpectationOf(PlanOf(250, 100, 3, 150, 1e30, 600)).total.value() == Near(100 + 3 * 153));
}

TEST_CASE("Expectations and spread agree with jobs that are played through") {
  const JobPlan plan = GENERATE(PlanOf(5'000, 100, 5, 0, 400, 60),    // Blocking.
                                PlanOf(5'030, 100, 2, 60, 400, 60),   // In the background.
                                PlanOf(2'000, 40, 2, 90, 500, 200));  // Writes fall behind.
  const PlayedJobs jobs = PlayJobs(plan, 40'000);
  const JobExpectation mean = ExpectationOf(plan);
  CHECK(mean.total.value() == Approx(jobs.mean).epsilon(0.002));
  CHECK(mean.restarts.value() == Approx(jobs.mean_restarting).epsilon(0.01));
  const JobSpread spread = SpreadOf(plan, 1);
  CHECK(spread.p10.value() == Approx(jobs.seconds[4'000]).epsilon(0.02));
  CHECK(spread.p90.value() == Approx(jobs.seconds[36'000]).epsilon(0.02));
}

TEST_CASE("The spread of a job with too many failures to draw agrees with played jobs") {
  const JobPlan plan = PlanOf(60'000, 50, 2, 10, 100, 20);
  REQUIRE(ExpectationOf(plan).total / plan.between_failures > 1'000);
  const PlayedJobs jobs = PlayJobs(plan, 2'000);
  const JobSpread spread = SpreadOf(plan, 0);
  CHECK((spread.p90 - spread.p10).value() ==
        Approx(jobs.seconds[1'800] - jobs.seconds[200]).epsilon(0.08));
  CHECK(spread.p90.value() == Approx(jobs.seconds[1'800]).epsilon(0.003));
}

TEST_CASE("The wait for one rare stretch without failures is exponential") {
  // The margins are the error of the Wilson-Hilferty quantiles at their worst shape.
  const JobPlan plan = PlanOf(1'200, 1'200, 0, 0, 100, 0);
  const Seconds mean = ExpectationOf(plan).total;
  CHECK(SpreadOf(plan, 0).p10 / mean == Approx(-std::log(0.9)).margin(0.01));
  CHECK(SpreadOf(plan, 0).p90 / mean == Approx(-std::log(0.1)).epsilon(0.02));
}

}  // namespace
}  // namespace slicesim
