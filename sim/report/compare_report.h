// The text and CSV of `compare`.
#pragma once

#include <string>

#include "proto/compare.pb.h"

namespace slicesim {

std::string ToText(const proto::Comparison& comparison);

// A row for each cause.
std::string ToCsv(const proto::Comparison& comparison);

// "  because of: recomputation +1.2 s; padding -3 ms", with a newline. Empty without causes.
std::string CausesLine(const google::protobuf::RepeatedPtrField<proto::Cause>& causes);

}  // namespace slicesim
