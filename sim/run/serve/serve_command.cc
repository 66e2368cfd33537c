#include "sim/run/serve/serve_command.h"

#include "absl/strings/str_cat.h"
#include "base/format.h"

namespace slicesim {
namespace {

// As in the recipes of tpu-recipes, which have Qwix round a bf16 checkpoint while it loads.
std::string QwixFlag(Precision precision) {
  if (precision == Precision::kBf16) return "";
  const char* type = precision == Precision::kInt8 ? "int8" : "float8_e4m3fn";
  return absl::StrCat(R"( --additional-config '{"quantization": {"qwix": {"rules": )",
                      R"([{"module_path": ".*", "weight_qtype": ")", type, R"(", "act_qtype": ")",
                      type, R"("}]}}}')");
}

std::string VllmCommand(const ServeConfig& config, int longest) {
  return absl::StrCat(
      "vllm serve \"$MODEL\" --tensor-parallel-size ", config.tensor,
      config.replicas > 1 ? absl::StrCat(" --data-parallel-size ", config.replicas) : "",
      config.expert_parallel ? " --enable-expert-parallel" : "", " --max-model-len ", longest,
      " --max-num-seqs ", config.max_requests, " --max-num-batched-tokens ", config.max_tokens,
      " --gpu-memory-utilization ", FormatExactly(config.memory_utilization),
      config.kv_precision == Precision::kBf16 ? "" : " --kv-cache-dtype fp8",
      " --no-enable-prefix-caching --async-scheduling", QwixFlag(config.weight_precision));
}

// sglang-jax counts the devices and the requests of all replicas together. The checkpoint decides
// the weights' precision.
std::string SglangCommand(const ServeConfig& config, int longest, int page_tokens) {
  return absl::StrCat("python3 -m sgl_jax.launch_server --model-path \"$MODEL\" --tp-size ",
                      config.tensor * config.replicas,
                      config.replicas > 1 ? absl::StrCat(" --dp-size ", config.replicas) : "",
                      config.expert_parallel ? absl::StrCat(" --ep-size ", config.tensor) : "",
                      " --context-length ", longest + page_tokens, " --max-running-requests ",
                      int64_t{config.max_requests} * config.replicas, " --chunked-prefill-size ",
                      config.max_tokens, " --mem-fraction-static ",
                      FormatExactly(config.memory_utilization), " --page-size ", page_tokens,
                      config.kv_precision == Precision::kBf16 ? "" : " --kv-cache-dtype fp8_e4m3",
                      " --disable-radix-cache");
}

}  // namespace

std::string ServeCommand(const Server& server) {
  const int longest = LongestRequest(server.load);
  return server.config.engine == ServingEngine::kVllm
             ? VllmCommand(server.config, longest)
             : SglangCommand(server.config, longest, server.memory.page_tokens);
}

}  // namespace slicesim
