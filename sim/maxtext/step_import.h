// From MaxText's keys to a scenario's `workload.train`.
#pragma once

#include "proto/train.pb.h"
#include "sim/maxtext/config.h"

namespace slicesim {

// `stages` is the size of the mesh's pipeline axis.
proto::Train ImportStep(MaxTextConfig& config, int stages);

}  // namespace slicesim
