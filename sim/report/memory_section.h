#pragma once

#include <string>

#include "proto/result.pb.h"

namespace slicesim {

// The verdict, and the parts of the peak.
std::string MemorySection(const proto::Memory& memory);

}  // namespace slicesim
