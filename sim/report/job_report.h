#pragma once

#include <string>

#include "proto/result.pb.h"

namespace slicesim {

// A long run's duration, where it goes, and what was assumed.
std::string JobSection(const proto::Result& result);

}  // namespace slicesim
