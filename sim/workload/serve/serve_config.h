// A server, checked against its mesh and with its defaults filled in.
#pragma once

#include "absl/status/statusor.h"
#include "sim/graph/kernel.h"
#include "sim/model/model.h"
#include "topology/mesh.h"

namespace slicesim {

namespace proto {
class Serve;
}  // namespace proto

enum class ServingEngine { kVllm, kSglang };

// How an engine fills its steps. docs/serving.md has the sources.
struct EngineRules {
  const char* name;
  bool mixes_steps;  // Whether prompts and decoding share a step. Otherwise prompts go first.
  // The share of their remaining replies for which running requests hold cache when another starts.
  double reply_reserve;
  // A step's tokens and its requests are padded to a power of two, from these.
  int least_prompt_bucket;
  int least_decode_bucket;
  int least_request_bucket;
  int default_batched_tokens;
  double default_memory_utilization;
};

const EngineRules& RulesOf(ServingEngine engine);

struct ServeConfig {
  Model model;
  ServingEngine engine = ServingEngine::kVllm;
  Precision weight_precision = Precision::kBf16;
  Precision kv_precision = Precision::kBf16;
  int max_requests = 0;  // In one step, as are the tokens.
  int max_tokens = 0;
  double memory_utilization = 0;
  bool expert_parallel = false;
  int replicas = 1;
  int tensor = 1;  // The devices of a replica.

  const EngineRules& rules() const { return RulesOf(engine); }
};

// Errors blame keys.
absl::StatusOr<ServeConfig> ResolveServeConfig(const proto::Serve& spec, const Mesh& mesh);

}  // namespace slicesim
