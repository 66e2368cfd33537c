// How long a job's chips wait for their hosts, in closed form. docs/hosts.md derives it.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "sim/engine/host_loop.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

namespace proto {
class Job;
}  // namespace proto

// That of all `steps` steps, on a healthy host.
HostLoop HostLoopOf(const proto::Job& spec, int64_t steps);

// Of a whole job without failures. The slowest host sets the pace.
struct HostStalls {
  HostLoop loop;  // With that host's times.
  Seconds step;
  std::string slow_host;  // "host 3", if a fault slows one.

  // The chips wait for a host that dispatches more slowly than they work.
  Seconds behind() const;
  // What a step waits more after the chips have run dry.
  Seconds refill() const { return std::min(step, loop.dispatch); }
  // The steps after the first that follow a compilation, and those that follow only a read.
  int64_t recompilations() const;
  int64_t reads() const;

  Seconds startup() const { return loop.compile + refill(); }
  Seconds dispatching() const;
  Seconds compiling() const;
};

HostStalls StallsOf(const HostLoop& loop, Seconds step, std::span<const Fault> faults);

// `host_bound`, `host_sync` and `recompilation`.
std::vector<Finding> FindHostStalls(const HostStalls& stalls);

}  // namespace slicesim
