// Findings about what holds a server back.
#pragma once

#include <vector>

#include "proto/result.pb.h"
#include "sim/run/serve/served_run.h"

namespace slicesim {

inline constexpr char kOverloaded[] = "overloaded";

// `straggler`, `heavy_axis_on_dcn`, `overloaded` and `kv_cache_too_small`.
std::vector<Finding> FindServingLimits(const Server& server, const ServedRun& run,
                                       const proto::Result& result);

}  // namespace slicesim
