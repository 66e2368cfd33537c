// The file of accepted timings.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "proto/check.pb.h"
#include "proto/result.pb.h"
#include "sim/evidence/time_parts.h"

namespace slicesim {

// With this program's versions, and no scenario.
proto::Baseline NewBaseline();

// Times are rounded as the file stores them, so that a run equals its own baseline exactly.
proto::Baseline::Timings TimingsOf(const proto::Result& result, std::span<const TimePart> parts);

// A file that is missing, damaged or of a later format is bad input.
absl::StatusOr<proto::Baseline> ReadBaseline(const std::string& path);

// The same for a file that is about to be replaced: one that is missing, empty or a damaged
// baseline gives an empty baseline. Any other file is still refused, so that it is not lost.
absl::StatusOr<proto::Baseline> ReadBaselineToReplace(const std::string& path);

// With a line for each op, so that a diff shows what moved. The file is replaced atomically.
absl::Status WriteBaseline(const std::string& path, const proto::Baseline& baseline);

}  // namespace slicesim
