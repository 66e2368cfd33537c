#pragma once

#include <cstddef>
#include <string>

#include "proto/result.pb.h"

namespace slicesim {

// The recording as data/timeline.js reads it. Where it would take more than `most_bytes`, short
// neighbouring spans are merged, so that the whole run stays in view.
std::string TimelineJson(const proto::Result& result, size_t most_bytes);

}  // namespace slicesim
