#include "sim/workload/serve/engine_gaps.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace slicesim {
namespace {

// From its `_init_kv_cache_dtype` and `check_server_args`.
std::vector<Finding> FindSglangRefusals(const Server& server) {
  std::vector<Finding> findings;
  if (server.config.kv_precision != Precision::kBf16) {
    findings.push_back({kEngineRefuses,
                        "sglang-jax has no 8-bit KV cache, and would stop as it starts. Remove "
                        "kv_precision, or set engine: vllm."});
  }
  if (const int page = server.memory.page_tokens; server.config.max_tokens % page != 0) {
    findings.push_back(
        {kEngineRefuses,
         absl::StrCat("sglang-jax cuts prompts into whole pages, and would stop as it starts. Make "
                      "max_num_batched_tokens a multiple of ",
                      page, ".")});
  }
  return findings;
}

// sglang-jax's replicas repeat only attention: its experts always lie over all the devices.
bool SharesExpertsBetweenReplicas(const ServeConfig& config) {
  if (config.replicas == 1) return false;
  return config.engine == ServingEngine::kSglang ? config.model.has_experts()
                                                 : config.expert_parallel;
}

}  // namespace

bool NeedsDataParallelAttention(const ServeConfig& config) {
  return config.engine == ServingEngine::kVllm &&
         std::ranges::any_of(config.model.specs, [](const LayerSpec& layer) {
           return layer.attention.kind == AttentionKind::kLatent;
         });
}

std::vector<Finding> FindEngineGaps(const Server& server) {
  const ServeConfig& config = server.config;
  std::vector<Finding> findings;
  if (config.engine == ServingEngine::kSglang) findings = FindSglangRefusals(server);
  if (NeedsDataParallelAttention(config) && config.tensor > 1) {
    findings.push_back(
        {"not_modelled",
         absl::StrCat(
             "vLLM runs latent attention only with data-parallel attention, which the "
             "printed command turns on but which is not modelled. Here each of a "
             "replica's ",
             config.tensor,
             " devices keeps and reads every request's cache. There they share out the "
             "requests, so more of them fit, and the step's limits apply to each share.")});
  }
  if (SharesExpertsBetweenReplicas(config)) {
    findings.push_back({"not_modelled",
                        "Each replica holds all the experts here. Experts that are dealt over the "
                        "data axis too, as with data-parallel attention, are not modelled."});
  }
  return findings;
}

}  // namespace slicesim
