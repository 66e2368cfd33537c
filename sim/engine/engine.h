// Runs a scenario's op graph in time.
#pragma once

#include <functional>
#include <span>

#include "absl/status/statusor.h"
#include "sim/engine/host_loop.h"
#include "sim/engine/outcome.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

class RecentPlans;

enum class Detail {
  kFolded,  // An actor for each class of chips, or hosts, that behave alike.
  kChips,   // A SimGrid actor for each chip and each host.
  kLinks,   // The same, and every transfer is a SimGrid flow.
};

// "folded".
const char* NameOf(Detail detail);

struct EngineOptions {
  Detail detail = Detail::kFolded;
  bool record_timeline = false;
  // For a server: also finds its capacity, and its latencies at other loads.
  bool explore_load = false;
  // With several steps, an op's `mean` in the outcome is the sum of its means in each.
  HostLoop loop;
  // Called with the share of the work that is done, at `links` detail.
  std::function<void(double)> on_progress;
  // If set, a run without faults reuses the routes and prices of earlier ones, and adds its own.
  RecentPlans* recent_plans = nullptr;
};

// With `faults` in place of the scenario's. Not for two threads at once: SimGrid has one engine.
absl::StatusOr<Outcome> Simulate(const Scenario& scenario, std::span<const Fault> faults,
                                 const EngineOptions& options);

}  // namespace slicesim
