// A sweep's limits on a server's latencies.
#pragma once

#include <string>

#include "proto/result.pb.h"
#include "proto/serve.pb.h"

namespace slicesim {

// Why a server is not to be ranked, in words. Empty if it keeps the limits and is not overloaded.
std::string BrokenLimits(const proto::LatencyLimits& limits, const proto::Result& result);

}  // namespace slicesim
