// From a training step's batch, precision, remat and optimizer to MaxText's keys.
#pragma once

#include <optional>

#include "sim/maxtext/key_table.h"
#include "sim/maxtext/step.h"

namespace slicesim {

// Without most of MaxText's defaults. Nothing if it has no keys for one of the settings.
std::optional<KeyValues> StepFlags(const MaxTextStep& step);

}  // namespace slicesim
