#pragma once

#include <string>

#include "proto/result.pb.h"

namespace slicesim {

// The HTML page of a result that has a recording.
std::string ToHtml(const proto::Result& result);

}  // namespace slicesim
