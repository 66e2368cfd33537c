// Between MaxText's model keys and a training step's `model` or `dimensions`.
#pragma once

#include <optional>
#include <string>

#include "proto/train.pb.h"
#include "sim/maxtext/config.h"

namespace slicesim {

// Names the preset if the keys leave it as it is. Returns how many layers a pipeline would hold.
int ImportModel(MaxTextConfig& config, proto::Train& train);

// What the preset's file in MaxText sets, as far as the importer reads it.
std::optional<YamlNode> PresetAsMaxTextKeys(const std::string& name);

}  // namespace slicesim
