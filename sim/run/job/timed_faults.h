// Faults that start or end, in a job. One step is simulated, and every step is taken to be like it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/scenario/faults.h"

namespace slicesim {

bool IsTimed(const Fault& fault);

// What that makes of the timed faults, as the job's assumptions.
std::vector<std::string> AssumptionsOnTimedFaults(std::span<const Fault> faults, Seconds step);

}  // namespace slicesim
