// Files of real requests, in the forms in which Azure, Mooncake, BurstGPT and Vidur publish them.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "sim/workload/serve/requests.h"

namespace slicesim {

// Reads a table with a heading, or a JSON object on each line, up to `most_requests`. The names of
// the columns tell the form. Rows may be in any order. An error names `file` and its line.
absl::StatusOr<Load> ParseRequestTrace(absl::string_view text, absl::string_view file,
                                       int most_requests);

}  // namespace slicesim
