#include "sim/run/job/job.h"

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "proto/scenario.pb.h"
#include "sim/run/findings/findings.h"
#include "sim/run/job/job_defaults.h"
#include "sim/run/job/job_spread.h"

namespace slicesim {
namespace {

// Whether the job is hopeless: it would take over a century, and failures make it ten times as
// long. Strictly, every job ends.
bool NeverEnds(const JobExpectation& mean) {
  constexpr Seconds kCentury(100 * 365.25 * 86'400);
  return mean.total > kCentury && mean.total > 10 * mean.without_failures();
}

std::string SettingOf(const JobPlan& plan) {
  return absl::StrCat("job.checkpoint_every to ", plan.checkpoint_every);
}

absl::Status NeverEndsError(const JobPlan& plan, const JobPlan& best) {
  const JobExpectation at_best = ExpectationOf(best);
  return CannotFinish(
      absl::StrCat("the job would never finish: it fails every ", Format(plan.between_failures),
                   " on average, but needs ", Format(plan.restart + StretchesOf(plan)[0].retry),
                   " without a failure to restart and store its next checkpoint"),
      NeverEnds(at_best)
          ? "no checkpoint interval helps; shorten job.restart_time, job.checkpoint_pause or the "
            "step, or make failures rarer"
          : absl::StrCat("set ", SettingOf(best), ", and it takes ", Format(at_best.total)));
}

std::vector<Finding> FindPoorInterval(const JobPlan& plan, const JobPlan& best) {
  constexpr double kWorthSaying = 1.01;
  const Seconds now = ExpectationOf(plan).total;
  const Seconds least = ExpectationOf(best).total;
  if (now < least * kWorthSaying) return {};
  return {{"checkpoint_interval",
           absl::StrCat("A checkpoint every ", Count(plan.checkpoint_every, "step"), " is too ",
                        plan.checkpoint_every < best.checkpoint_every ? "often" : "seldom",
                        ": the job takes ", Format(now), " where ", Format(least),
                        " would do. Set ", SettingOf(best), ".")}};
}

void ReportPlan(const PlannedJob& planned, proto::JobResult& job) {
  const JobPlan& plan = planned.plan;
  job.set_steps(static_cast<double>(plan.steps));
  job.set_checkpoint_every(static_cast<double>(plan.checkpoint_every));
  job.set_checkpoint_pause_seconds(plan.pause.value());
  job.set_background_write_seconds(plan.background_write.value());
  job.set_mean_seconds_between_failures(plan.between_failures.value());
  job.set_seconds_per_restart(plan.restart.value());
  job.set_dispatch_seconds(planned.stalls.dispatching().value());
  job.set_compile_seconds(planned.stalls.compiling().value());
  for (const std::string& assumption : planned.assumptions) job.add_assumptions(assumption);
}

// A restart is taken to compile from scratch, if it is long enough for that.
void ReportCache(const PlannedJob& planned, proto::JobResult& job) {
  // With a cache, a shape of Qwen3-8B took 5 s instead of 20 (sgl-project/sglang-jax, pull 118).
  constexpr double kSavedByCache = 0.75;
  const Seconds compile = planned.stalls.loop.compile;
  if (compile == Seconds(0)) return;
  if (planned.plan.restart < compile) {
    job.add_assumptions(absl::StrCat("restart_time is shorter than a compilation of ",
                                     Format(compile), ", so restarts already use a cache"));
    return;
  }
  const Seconds saved = kSavedByCache * compile;
  JobPlan cached = planned.plan;
  cached.restart -= saved;
  job.set_cache_saves_seconds_per_restart(saved.value());
  job.set_cache_saves_seconds(job.expected_seconds() - ExpectationOf(cached).total.value());
  job.add_assumptions(
      "a restart includes one compilation, of which a cache saves three quarters, as in one "
      "report on sglang-jax");
}

void ReportDuration(const JobPlan& plan, uint64_t seed, proto::JobResult& job) {
  const JobExpectation mean = ExpectationOf(plan);
  job.set_expected_seconds(mean.total.value());
  job.set_goodput(mean.goodput());
  job.set_expected_failures(mean.total / plan.between_failures);
  job.set_useful_seconds(mean.useful.value());
  job.set_checkpoint_seconds(mean.checkpoints.value());
  job.set_lost_work_seconds(mean.lost_work.value());
  job.set_restart_seconds(mean.restarts.value());
  const JobSpread spread = SpreadOf(plan, seed);
  job.set_p10_seconds(spread.p10.value());
  job.set_p90_seconds(spread.p90.value());
}

}  // namespace

absl::Status ReportJob(const proto::Job& spec, const Scenario& scenario, proto::Result& result) {
  ASSIGN_OR_RETURN(const PlannedJob planned,
                   PlanJob(spec, scenario, Seconds(result.total_seconds())));
  const JobPlan& plan = planned.plan;
  const JobPlan best = WithBestInterval(plan);
  if (NeverEnds(ExpectationOf(plan))) return NeverEndsError(plan, best);
  proto::JobResult& job = *result.mutable_job();
  ReportPlan(planned, job);
  ReportDuration(plan, spec.seed(), job);
  ReportCache(planned, job);
  job.set_tokens(spec.tokens());
  job.set_usd(scenario.machine.UsdPerSecond() * job.expected_seconds());
  job.set_best_checkpoint_every(static_cast<double>(best.checkpoint_every));
  job.set_best_goodput(ExpectationOf(best).goodput());
  AddFindings(FindHostStalls(planned.stalls), *result.mutable_findings());
  AddFindings(FindPoorInterval(plan, best), *result.mutable_findings());
  return absl::OkStatus();
}

}  // namespace slicesim
