// How wrong one kind of prediction may be in one run. docs/validation.md has the method.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "proto/hardware.pb.h"
#include "sim/run/trust/traits.h"

namespace slicesim {

struct Uncertainty {
  // 9 real times in 10 are expected within a factor of exp(spread), either way.
  double spread = 0;
  std::vector<Novelty> novelties;  // What has widened it.
  int own_measurements = 0;        // The user's, if they have narrowed it.
};

// The spread of the shipped measurements, widened for a generation or traits that they lack. Errors
// are taken to wander with distance: each doubling adds half the measured variance.
Uncertainty UncertaintyFrom(const proto::Support& shipped, const std::string& generation,
                            std::span<const Trait> traits);

// The same from the user's own measurements. A few of them may agree by luck, so the shipped spread
// counts as two more, and it is the shipped spread that grows with the distance from them.
Uncertainty OwnUncertaintyFrom(const proto::Support& own, const proto::Support& shipped,
                               std::span<const Trait> traits);

}  // namespace slicesim
