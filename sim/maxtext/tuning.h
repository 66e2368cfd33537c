#pragma once

#include "proto/train.pb.h"
#include "sim/maxtext/config.h"
#include "sim/maxtext/launch.h"

namespace slicesim {

// Whether the launch chooses kernel tiles or passes XLA flags for TPUs. A note says what was seen.
// `context` is the size of that axis.
bool IsTuned(const Launch& launch, const proto::Train& train, int context, MaxTextConfig& config);

}  // namespace slicesim
