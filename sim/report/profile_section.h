// Where a profiled step's time went, and which ops fall short of the hardware.
#pragma once

#include <string>

#include "proto/result.pb.h"

namespace slicesim {

std::string ProfileSection(const proto::Result& result);

}  // namespace slicesim
