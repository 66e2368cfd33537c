// The fastest way to run the step on one rental, by branch and bound.
#pragma once

#include <optional>
#include <string>

#include "sim/engine/host_loop.h"
#include "sim/search/plan/layouts.h"
#include "sim/search/plan/rentals.h"

namespace slicesim {

// The mean time from one step to the next, for chips that take `step` and wait for its dispatch.
Seconds WithDispatch(Seconds step, const HostLoop& host_loop);

// Steps are judged by their time with dispatch, so nothing is gained by outrunning the hosts.
struct StepSearchOptions {
  Seconds to_beat = Seconds::Infinite();  // A step that takes longer is of no interest.
  // The most that plainness is worth, as a share of the step's time. The first complication must
  // gain a third of it, and each further one less.
  double plainness = 0;
  HostLoop host_loop;
};

struct FoundStep {
  std::optional<proto::Scenario> scenario;
  // Without a scenario: why nothing can run. Empty if something might, but not fast enough.
  std::string obstacle;
  int bounded = 0;
  int simulated = 0;
};

// Only a step that clearly fits and that MaxText accepts is found. The first of the rental's shapes
// must be a valid machine. Each is searched in full, since a division that is poor on one shape can
// be the best on another.
FoundStep SearchSteps(const ScenarioFile& base, const LayoutSpace& space, const Rental& rental,
                      const StepSearchOptions& options);

}  // namespace slicesim
