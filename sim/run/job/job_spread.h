// How far the duration of a long run strays from its mean.
#pragma once

#include <cstdint>

#include "sim/run/job/job_model.h"

namespace slicesim {

// The 10th and 90th percentiles.
struct JobSpread {
  Seconds p10;
  Seconds p90;
};

// From seeded sample runs; or, where a run has too many failures to draw them all, from the exact
// mean and variance. The plan's expected total must be finite.
JobSpread SpreadOf(const JobPlan& plan, uint64_t seed);

}  // namespace slicesim
