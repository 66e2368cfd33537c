// Reads from a binary HloProto what a module's events do not tell.
#pragma once

#include <optional>
#include <string>

#include "sim/workload/profile/capture.h"

namespace slicesim::profile {

// Nothing if it is corrupt.
std::optional<Program> ReadHloProto(const std::string& bytes);

}  // namespace slicesim::profile
