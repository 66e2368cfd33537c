// From MaxText's keys to a scenario's `workload.train`.
#pragma once

#include "proto/scenario.pb.h"
#include "proto/train.pb.h"
#include "sim/maxtext/config.h"

namespace slicesim {

// The configuration's `decoder_block` is one that is modelled.
proto::Train ImportStep(MaxTextConfig& config, const proto::Mesh& mesh);

}  // namespace slicesim
