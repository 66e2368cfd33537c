// The keys that MaxText has, and what to say of others.
#pragma once

#include <set>
#include <span>
#include <string>

#include "base/yaml/tree.h"
#include "sim/maxtext/config.h"

namespace slicesim {

// The fields of `MaxTextConfig` in configs/types.py at commit e591f30c, from data/keys.txt.
const std::set<std::string>& MaxTextKeys();

enum class OnUnknownKeys {
  kRefuse,
  kRefuseSlips,  // Only those that are a slip for a key that changes the result.
  kWarn,
};

// Lists all `unknown` keys in one error or warning. `read` are the keys that change the result.
void ReportUnknownKeys(std::span<const YamlNode> unknown, const std::set<std::string>& read,
                       OnUnknownKeys treatment, MaxTextConfig& config);

}  // namespace slicesim
