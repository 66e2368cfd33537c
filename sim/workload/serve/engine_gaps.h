// Where a real engine would not run a server, or not as it is modelled. docs/serving.md names the
// engines' revisions.
#pragma once

#include <vector>

#include "sim/workload/serve/server.h"

namespace slicesim {

inline constexpr char kEngineRefuses[] = "engine_refuses";

// vLLM starts a model with latent attention in no other way (tpu-inference,
// `check_and_update_config`).
bool NeedsDataParallelAttention(const ServeConfig& config);

// `engine_refuses` and `not_modelled`.
std::vector<Finding> FindEngineGaps(const Server& server);

}  // namespace slicesim
