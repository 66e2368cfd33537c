// Numbers and quantities as users write them: "1e9", "1_000", "1.5 GiB", "800Gbps", "2 µs".
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/units.h"

namespace slicesim {

// Every result is 0 or has a magnitude from 1 / kMaxMagnitude to kMaxMagnitude; it may be negative.
// An error starts with the text in quotes, so that a caller can put the key's name in front.
absl::StatusOr<double> ParseNumber(absl::string_view text);
absl::StatusOr<int64_t> ParseInteger(absl::string_view text);
// A number that may end in K, M, B or T, for thousands to trillions.
absl::StatusOr<double> ParseCount(absl::string_view text);
absl::StatusOr<Bytes> ParseBytes(absl::string_view text);
absl::StatusOr<Seconds> ParseSeconds(absl::string_view text);
absl::StatusOr<BytesPerSecond> ParseRate(absl::string_view text);
absl::StatusOr<Watts> ParsePower(absl::string_view text);

}  // namespace slicesim
