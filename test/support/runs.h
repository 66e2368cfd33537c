// Whole runs for tests, from YAML.
#pragma once

#include <string>
#include <vector>

#include "sim/run/run.h"

namespace slicesim {

// On kRoundHardware, unless the text or a "path=value" setting has other figures.
absl::StatusOr<proto::Result> TryRun(const std::string& yaml,
                                     const std::vector<std::string>& settings = {},
                                     Detail detail = Detail::kFolded);

// The same; fails the test if the scenario is refused.
proto::Result ResultOf(const std::string& yaml, const std::vector<std::string>& settings = {},
                       Detail detail = Detail::kFolded);

inline double Microseconds(const proto::Result& result) { return result.total_seconds() * 1e6; }

// The message of the first finding with that code; empty if there is none.
std::string FindingOf(const proto::Result& result, const std::string& code);

}  // namespace slicesim
