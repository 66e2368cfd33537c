#pragma once

#include "sim/maxtext/config.h"

namespace slicesim {

// Refuses a setting that makes it another computation, and warns of one that only changes how fast
// or in how much memory the same computation runs.
void CheckUnmodelledSettings(MaxTextConfig& config);

}  // namespace slicesim
