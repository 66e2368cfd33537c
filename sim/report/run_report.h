// What `run` and `time` print.
#pragma once

#include <string>

#include "proto/result.pb.h"

namespace slicesim {

std::string ToText(const proto::Result& result);

// Only the machine, the ops and the findings, for `time`.
std::string ToTimingText(const proto::Result& result);

// A row for each op.
std::string ToCsv(const proto::Result& result);

}  // namespace slicesim
