// The fastest way to run the step on one rental, by branch and bound.
#pragma once

#include <optional>
#include <string>

#include "sim/search/plan/layouts.h"
#include "sim/search/plan/rentals.h"

namespace slicesim {

struct StepSearchOptions {
  Seconds to_beat = Seconds::Infinite();  // A step that takes longer is of no interest.
  // The most that plainness is worth, as a share of the step's time. The first complication must
  // gain a third of it, and each further one less.
  double plainness = 0;
};

struct FoundStep {
  std::optional<proto::Scenario> scenario;
  // Without a scenario: why nothing can run. Empty if something might, but not fast enough.
  std::string obstacle;
  int bounded = 0;
  int simulated = 0;
};

// Only a step that clearly fits and that MaxText accepts is found. The first of the rental's shapes
// must be a valid machine. It is searched in full, and the others with the divisions that did best
// on it.
FoundStep SearchSteps(const ScenarioFile& base, const LayoutSpace& space, const Rental& rental,
                      const StepSearchOptions& options);

}  // namespace slicesim
