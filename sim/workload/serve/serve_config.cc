#include "sim/workload/serve/serve_config.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/numbers.h"
#include "base/spelling.h"
#include "proto/serve.pb.h"
#include "sim/model/resolve_model.h"
#include "sim/workload/stated_precision.h"

namespace slicesim {
namespace {

constexpr EngineRules kVllmRules{.name = "vllm",
                                 .mixes_steps = true,
                                 .reply_reserve = 0,
                                 .least_prompt_bucket = 16,
                                 .least_decode_bucket = 16,
                                 .least_request_bucket = 8,
                                 .default_batched_tokens = 2048,
                                 .default_memory_utilization = 0.9};

constexpr EngineRules kSglangRules{.name = "sglang",
                                   .mixes_steps = false,
                                   .reply_reserve = 0.7,
                                   .least_prompt_bucket = 64,
                                   .least_decode_bucket = 1,
                                   .least_request_bucket = 1,
                                   .default_batched_tokens = 4096,
                                   .default_memory_utilization = 0.88};

constexpr int kDefaultMaxRequests = 256;
constexpr int kMaxStepRequests = 16'384;
constexpr int kMaxStepTokens = 1 << 24;

absl::StatusOr<Model> ServedModel(const proto::Serve& spec) {
  if (spec.model().empty() && !spec.has_dimensions()) {
    return BadKey("workload.serve.model", "the server has no model",
                  "give model (such as llama3.1-8b) or dimensions");
  }
  proto::Train shape;
  shape.set_model(spec.model());
  if (spec.has_dimensions()) *shape.mutable_dimensions() = spec.dimensions();
  absl::StatusOr<Model> model = ResolveModel(shape, /*layer_multiple=*/1);
  if (model.ok()) return model;
  return Blame(absl::StrReplaceAll(BlamedKey(model.status()), {{".train.", ".serve."}}),
               model.status());
}

absl::Status ReadServingAxes(const Mesh& mesh, ServeConfig& config) {
  for (const MeshAxis& axis : mesh.axes()) {
    if (axis.name != "data" && axis.name != "tensor") {
      return BadKey("mesh.axes",
                    absl::StrCat("the axis ", Quoted(axis.name), " has no role in serving"),
                    "name the axes data, for replicas, and tensor; expert_parallel uses tensor");
    }
    (axis.name == "data" ? config.replicas : config.tensor) = axis.size();
  }
  return absl::OkStatus();
}

absl::Status CheckDealtEvenly(double count, const char* noun, int devices) {
  if (Divides(devices, count)) return absl::OkStatus();
  return BadKey(
      "mesh.ici",
      absl::StrCat(Count(count, noun), " cannot be dealt over a tensor axis of ", devices),
      "choose a tensor axis that divides them, and give the rest to a data axis");
}

// Key heads may also be fewer than the devices, which then repeat them.
absl::Status CheckServedSplit(const ServeConfig& config) {
  for (const LayerSpec& layer : config.model.specs) {
    const Attention& attention = layer.attention;
    RETURN_IF_ERROR(CheckDealtEvenly(attention.heads, "attention head", config.tensor));
    if (!Divides(attention.kv_heads, config.tensor))
      RETURN_IF_ERROR(CheckDealtEvenly(attention.kv_heads, "KV head", config.tensor));
  }
  if (!config.expert_parallel) return absl::OkStatus();
  if (config.model.has_experts())
    return CheckDealtEvenly(config.model.experts(), "expert", config.tensor);
  return BadKey("workload.serve.expert_parallel", "the model has no experts",
                "remove expert_parallel");
}

absl::Status CheckStepLimits(const ServeConfig& config) {
  for (const auto& [name, value, most] :
       {std::tuple{"max_num_seqs", config.max_requests, kMaxStepRequests},
        {"max_num_batched_tokens", config.max_tokens, kMaxStepTokens}}) {
    if (value <= most) continue;
    return BadKey(absl::StrCat("workload.serve.", name),
                  absl::StrCat(name, " is past the limit of ", FormatNumber(most)), "lower it");
  }
  if (!config.rules().mixes_steps || config.max_tokens >= config.max_requests)
    return absl::OkStatus();
  return BadKey("workload.serve.max_num_batched_tokens",
                absl::StrCat("a step of ", Count(config.max_tokens, "token"), " cannot decode ",
                             Count(config.max_requests, "request"), ", and vLLM refuses it"),
                "raise max_num_batched_tokens, or lower max_num_seqs");
}

}  // namespace

const EngineRules& RulesOf(ServingEngine engine) {
  return engine == ServingEngine::kVllm ? kVllmRules : kSglangRules;
}

absl::StatusOr<ServeConfig> ResolveServeConfig(const proto::Serve& spec, const Mesh& mesh) {
  const ServingEngine engine =
      spec.engine() == proto::Serve::ENGINE_SGLANG ? ServingEngine::kSglang : ServingEngine::kVllm;
  const EngineRules& rules = RulesOf(engine);
  ServeConfig config{
      .engine = engine,
      .weight_precision = StatedPrecision(spec.weight_precision()),
      .kv_precision = StatedPrecision(spec.kv_precision()),
      .max_requests = spec.has_max_num_seqs() ? spec.max_num_seqs() : kDefaultMaxRequests,
      .max_tokens = spec.has_max_num_batched_tokens() ? spec.max_num_batched_tokens()
                                                      : rules.default_batched_tokens,
      .memory_utilization = spec.has_memory_utilization() ? spec.memory_utilization()
                                                          : rules.default_memory_utilization,
      .expert_parallel = spec.expert_parallel()};
  ASSIGN_OR_RETURN(config.model, ServedModel(spec));
  config.model.mtp_layers = 0;  // Only speculative decoding runs them.
  RETURN_IF_ERROR(ReadServingAxes(mesh, config));
  RETURN_IF_ERROR(CheckServedSplit(config));
  RETURN_IF_ERROR(CheckStepLimits(config));
  return config;
}

}  // namespace slicesim
