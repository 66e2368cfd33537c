// MaxText's `logical_axis_rules`, which say over which mesh axes each dimension of a tensor lies.
#pragma once

#include "base/yaml/tree.h"
#include "proto/scenario.pb.h"
#include "sim/maxtext/config.h"

namespace slicesim {

// Adds the rules of one file, or of the arguments, to the configuration's.
void MergeRules(const YamlNode& mapping, MaxTextConfig& config);

// Warns of each tensor that the rules spread over other axes of this mesh than a step here does.
void CheckRules(const proto::Mesh& mesh, bool has_experts, MaxTextConfig& config);

}  // namespace slicesim
