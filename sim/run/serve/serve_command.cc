#include "sim/run/serve/serve_command.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "sim/workload/serve/engine_gaps.h"

namespace slicesim {
namespace {

// As in the recipes of tpu-recipes, which have Qwix round a bf16 checkpoint while it loads.
std::string QwixSetting(Precision precision) {
  const char* type = precision == Precision::kInt8 ? "int8" : "float8_e4m3fn";
  return absl::StrCat(R"("quantization": {"qwix": {"rules": )",
                      R"([{"module_path": ".*", "weight_qtype": ")", type, R"(", "act_qtype": ")",
                      type, R"("}]}})");
}

std::string AdditionalConfigFlag(const ServeConfig& config) {
  std::vector<std::string> settings;
  if (config.weight_precision != Precision::kBf16)
    settings.push_back(QwixSetting(config.weight_precision));
  if (NeedsDataParallelAttention(config))
    settings.emplace_back(R"("sharding": {"sharding_strategy": {"enable_dp_attention": true}})");
  if (settings.empty()) return "";
  return absl::StrCat(" --additional-config '{", absl::StrJoin(settings, ", "), "}'");
}

std::string VllmCommand(const ServeConfig& config, int longest) {
  return absl::StrCat(
      NeedsDataParallelAttention(config) ? "NEW_MODEL_DESIGN=1 " : "",
      "vllm serve \"$MODEL\" --tensor-parallel-size ", config.tensor,
      config.replicas > 1 ? absl::StrCat(" --data-parallel-size ", config.replicas) : "",
      config.expert_parallel ? " --enable-expert-parallel" : "", " --max-model-len ", longest,
      " --max-num-seqs ", config.max_requests, " --max-num-batched-tokens ", config.max_tokens,
      " --gpu-memory-utilization ", FormatExactly(config.memory_utilization),
      config.kv_precision == Precision::kBf16 ? "" : " --kv-cache-dtype fp8",
      " --no-enable-prefix-caching --async-scheduling", AdditionalConfigFlag(config));
}

// These files come with sglang-jax, and round a bf16 checkpoint while it loads.
std::string SglangQuantizationFlag(Precision precision) {
  if (precision == Precision::kBf16) return "";
  return absl::StrCat(" --quantization-config-path ",
                      precision == Precision::kInt8 ? "int8" : "fp8", "_w8a8.yaml");
}

// A step's prompts are held to the lesser of these two.
std::string SglangPrefillFlags(int tokens) {
  constexpr int kDefaultMaxPrefillTokens = 16'384;
  return absl::StrCat(
      " --chunked-prefill-size ", tokens,
      tokens > kDefaultMaxPrefillTokens ? absl::StrCat(" --max-prefill-tokens ", tokens) : "");
}

// sglang-jax counts the devices and the requests of all replicas together.
std::string SglangCommand(const ServeConfig& config, int longest, int page_tokens) {
  return absl::StrCat("python3 -m sgl_jax.launch_server --model-path \"$MODEL\" --tp-size ",
                      config.tensor * config.replicas,
                      config.replicas > 1 ? absl::StrCat(" --dp-size ", config.replicas) : "",
                      config.expert_parallel ? absl::StrCat(" --ep-size ", config.tensor) : "",
                      " --context-length ", longest + page_tokens, " --max-running-requests ",
                      int64_t{config.max_requests} * config.replicas,
                      SglangPrefillFlags(config.max_tokens), " --mem-fraction-static ",
                      FormatExactly(config.memory_utilization), " --page-size ", page_tokens,
                      config.kv_precision == Precision::kBf16 ? "" : " --kv-cache-dtype fp8_e4m3",
                      " --disable-radix-cache", SglangQuantizationFlag(config.weight_precision));
}

}  // namespace

std::string ServeCommand(const Server& server) {
  const int longest = LongestRequest(server.load);
  return server.config.engine == ServingEngine::kVllm
             ? VllmCommand(server.config, longest)
             : SglangCommand(server.config, longest, server.memory.page_tokens);
}

}  // namespace slicesim
