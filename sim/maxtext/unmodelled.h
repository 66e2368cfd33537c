// The settings of MaxText's that a step here does not have.
#pragma once

#include <set>
#include <string>

#include "sim/maxtext/config.h"

namespace slicesim {

// Refuses, in one message, all settings that make it another computation. Warns of each that only
// changes how fast or in how much memory the same computation runs.
void CheckUnmodelledSettings(MaxTextConfig& config);

std::set<std::string> UnmodelledKeys();

}  // namespace slicesim
