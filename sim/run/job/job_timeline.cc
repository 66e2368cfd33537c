#include "sim/run/job/job_timeline.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "sim/run/job/host_stalls.h"
#include "sim/run/job/timed_faults.h"
#include "sim/run/recording.h"

namespace slicesim {
namespace {

constexpr int64_t kStepsOnTimeline = 6;

// The steps around the first recompilation, or else around the first read.
HostLoop ExcerptOf(HostLoop loop) {
  int64_t middle = 0;
  for (const int64_t every : {loop.sync_every, loop.recompile_every}) {
    if (every > 0 && every < loop.steps) middle = every;
  }
  const int64_t steps = std::min(loop.steps, kStepsOnTimeline);
  loop.first_step = std::clamp<int64_t>(middle - steps / 2, 0, loop.steps - steps);
  loop.steps = steps;
  return loop;
}

}  // namespace

void RecordHostedSteps(const proto::Job& spec, const Scenario& scenario, Detail detail,
                       proto::Result& result) {
  const HostLoop loop = ExcerptOf(HostLoopOf(spec, static_cast<int64_t>(result.job().steps())));
  if (loop.dispatch == Seconds(0) && loop.recompile_every == 0) return;
  const auto keep_one_step = [&](absl::string_view reason) {
    result.add_assumptions(
        absl::StrCat("the timeline shows one step without the hosts' work, since ", loop.steps,
                     " in a row cannot be played: ", reason));
  };
  if (std::ranges::any_of(scenario.faults, IsTimed)) {
    keep_one_step("a fault's at and until count from the start of each");
    return;
  }
  const absl::StatusOr<Outcome> outcome =
      Simulate(scenario, scenario.faults,
               {.detail = std::min(detail, Detail::kChips), .record_timeline = true, .loop = loop});
  if (!outcome.ok()) {
    keep_one_step(outcome.status().message());
    return;
  }
  proto::Recording& recording = *result.mutable_recording();
  recording.set_steps(static_cast<int>(loop.steps));
  recording.set_first_step(static_cast<double>(loop.first_step));
  RecordTimeline(scenario, *outcome, recording);
}

}  // namespace slicesim
