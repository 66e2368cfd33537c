// From MaxText's model keys to a model's shape.
#pragma once

#include "proto/train.pb.h"
#include "sim/maxtext/config.h"
#include "sim/maxtext/families.h"

namespace slicesim {

// Null if the `decoder_block` is not modelled.
const Family* FamilyOf(MaxTextConfig& config);

// In its plain form.
proto::Dimensions ImportShape(const Family& family, MaxTextConfig& config);

// Names the preset if the keys leave it as it is, and otherwise gives the dimensions.
void SetModel(const proto::Dimensions& shape, MaxTextConfig& config, proto::Train& train);

}  // namespace slicesim
