#pragma once

#include <string>

#include "proto/result.pb.h"

namespace slicesim {

// The result's recording in Chrome's Trace Event Format, which Perfetto opens. Each simulated
// device is a process, and each of its rows a thread, since the events of a thread may not overlap.
std::string ToTrace(const proto::Result& result);

}  // namespace slicesim
