#pragma once

#include "proto/train.pb.h"
#include "sim/maxtext/config.h"
#include "sim/maxtext/families.h"

namespace slicesim {

// Sets `lora` if the configuration enables it. `family` is the model's.
void ImportLora(const Family& family, MaxTextConfig& config, proto::Train& train);

}  // namespace slicesim
