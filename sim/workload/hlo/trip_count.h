#pragma once

#include <optional>

#include "sim/workload/hlo/module.h"

namespace slicesim::hlo {

// How often a loop's body runs: as the compiler noted it, or else read from a counter that goes
// from one constant, by another, while it is below a third. That is what jax.lax.scan becomes.
std::optional<double> TripCount(const Module& module, const Computation& computation,
                                const Instruction& loop);

}  // namespace slicesim::hlo
