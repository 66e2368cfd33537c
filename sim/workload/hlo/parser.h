// Reads the text that XLA prints for a module, in one pass.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "sim/workload/hlo/module.h"

namespace slicesim::hlo {

// Checks the grammar, and that every name is defined before its use. An error starts with `file`
// and a line.
absl::StatusOr<Module> ParseModule(absl::string_view text, absl::string_view file);

}  // namespace slicesim::hlo
