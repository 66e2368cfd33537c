#pragma once

#include "sim/maxtext/config.h"
#include "sim/maxtext/launch.h"

namespace slicesim {

// Whether the launch chooses kernel tiles or passes XLA flags for TPUs. A note says what was seen.
bool IsTuned(const Launch& launch, MaxTextConfig& config);

}  // namespace slicesim
