#pragma once

#include "proto/train.pb.h"
#include "sim/maxtext/config.h"
#include "sim/maxtext/families.h"

namespace slicesim {

// Sets `lora` if the configuration enables it. `train` already says which projections are fused.
void ImportLora(const Family& family, const proto::Dimensions& shape, MaxTextConfig& config,
                proto::Train& train);

}  // namespace slicesim
