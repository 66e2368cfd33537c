// One replica's scheduler: continuous batching with chunked prompts, over a paged KV cache.
#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "sim/workload/serve/service.h"

namespace slicesim {

// Serves all of `load`, and adds what its clients saw to `log`.
absl::StatusOr<ReplicaWork> RunReplica(const Server& server, std::span<const Seconds> op_times,
                                       const Load& load, int timeline_steps, ServiceLog& log);

}  // namespace slicesim
