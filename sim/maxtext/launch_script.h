// Finds the command that starts MaxText in a shell script, or in a Kubernetes manifest.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "sim/maxtext/launch.h"

namespace slicesim {

// Nothing is executed, and no other file is read. `environment` is what the script starts with.
absl::StatusOr<Launch> ReadLaunchScript(const std::string& text, const std::string& name,
                                        const shell::Environment& environment);

}  // namespace slicesim
