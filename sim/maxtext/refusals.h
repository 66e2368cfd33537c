// The steps that run here, and that MaxText stops at.
#pragma once

#include <string>
#include <vector>

#include "sim/maxtext/step.h"

namespace slicesim {

// Each reason, with its remedy.
std::vector<std::string> RefusalsOf(const MaxTextStep& step);

}  // namespace slicesim
