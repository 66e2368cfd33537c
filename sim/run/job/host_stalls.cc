#include "sim/run/job/host_stalls.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "proto/scenario.pb.h"
#include "sim/run/findings/notable.h"
#include "sim/run/slowest_host.h"

namespace slicesim {
namespace {

// Some reads are needed, so they get a finding only from this share of the steps' time.
constexpr double kDearReads = 0.01;

Seconds StepsAlone(const HostStalls& stalls) {
  return stalls.step * static_cast<double>(stalls.loop.steps);
}

// "5 s, 50.0% on top of the steps".
std::string CostInWords(Seconds cost, const HostStalls& stalls) {
  return absl::StrCat(Format(cost), ", ", FormatPercent(cost / StepsAlone(stalls)),
                      " on top of the steps");
}

std::string EveryInWords(int64_t steps) {
  return steps == 1 ? "every step" : "every " + Count(static_cast<double>(steps), "step");
}

Finding HostBound(const HostStalls& stalls) {
  const bool slow = !stalls.slow_host.empty();
  return {kHostBound,
          absl::StrCat("A step takes the chips ", Format(stalls.step), ", but ",
                       slow ? stalls.slow_host + ", which is slow," : "a host", " needs ",
                       Format(stalls.loop.dispatch), " to dispatch it. Waiting costs ",
                       CostInWords(stalls.behind(), stalls), ". ",
                       slow ? "Have the host replaced, run " : "Run ",
                       FormatNumber(std::ceil(stalls.loop.dispatch / stalls.step)),
                       " or more steps in one call with jax.lax.scan, or pass fewer arrays.")};
}

Finding HostSync(const HostStalls& stalls, Seconds cost) {
  const double enough = std::floor(stalls.refill() / stalls.step / kDearReads) + 1;
  return {"host_sync",
          absl::StrCat("A read such as float(loss) ", EveryInWords(stalls.loop.sync_every),
                       " leaves the chips waiting for the next dispatch, which costs ",
                       CostInWords(cost, stalls),
                       ". Read a step's loss only after dispatching the next, or every ",
                       Count(enough, "step"), " for under 1%.")};
}

Finding Recompilation(const HostStalls& stalls, Seconds cost) {
  return {"recompilation",
          absl::StrCat("The step is compiled again ", EveryInWords(stalls.loop.recompile_every),
                       ", ", Count(static_cast<double>(stalls.recompilations()), "time"),
                       " in all, which costs ", CostInWords(cost, stalls),
                       ". Pad batches to one shape; JAX_EXPLAIN_CACHE_MISSES=1 names the argument "
                       "that changes.")};
}

}  // namespace

HostLoop HostLoopOf(const proto::Job& spec, int64_t steps) {
  return {.steps = steps,
          .dispatch = Seconds(spec.dispatch_time()),
          .compile = Seconds(spec.compile_time()),
          .sync_every = spec.sync_every(),
          .recompile_every = spec.compile_time() > 0 ? spec.recompile_every() : 0};
}

Seconds HostStalls::behind() const {
  return (loop.dispatch - refill()) * static_cast<double>(loop.steps);
}

int64_t HostStalls::recompilations() const {
  return loop.recompile_every > 0 ? (loop.steps - 1) / loop.recompile_every : 0;
}

int64_t HostStalls::reads() const {
  if (loop.sync_every == 0) return 0;
  // Every so many recompilations fall on a read.
  const int64_t apart = loop.sync_every / std::gcd(loop.sync_every, loop.recompile_every);
  return (loop.steps - 1) / loop.sync_every - recompilations() / apart;
}

Seconds HostStalls::dispatching() const {
  return behind() + refill() * static_cast<double>(1 + reads() + recompilations());
}

Seconds HostStalls::compiling() const {
  return loop.compile * static_cast<double>(1 + recompilations());
}

HostStalls StallsOf(const HostLoop& loop, Seconds step, std::span<const Fault> faults) {
  const auto [name, speed] = SlowestHost(faults, step);
  HostStalls stalls{.loop = loop, .step = step, .slow_host = name};
  stalls.loop.dispatch = loop.dispatch / speed;
  stalls.loop.compile = loop.compile / speed;
  return stalls;
}

std::vector<Finding> FindHostStalls(const HostStalls& stalls) {
  const Seconds steps = StepsAlone(stalls);
  const Seconds reading = stalls.refill() * static_cast<double>(stalls.reads());
  const Seconds recompiling = stalls.loop.compile * static_cast<double>(stalls.recompilations());
  std::vector<Finding> findings;
  if (IsNotable(stalls.behind(), steps)) findings.push_back(HostBound(stalls));
  if (reading >= kDearReads * steps) findings.push_back(HostSync(stalls, reading));
  if (IsNotable(recompiling, steps)) findings.push_back(Recompilation(stalls, recompiling));
  return findings;
}

}  // namespace slicesim
