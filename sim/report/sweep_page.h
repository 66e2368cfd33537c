#pragma once

#include <string>

#include "proto/sweep_result.pb.h"

namespace slicesim {

// The HTML page of a sweep, with as many of its first rows as fit.
std::string ToHtml(const proto::SweepResult& sweep);

}  // namespace slicesim
