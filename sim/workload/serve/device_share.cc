#include "sim/workload/serve/device_share.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "sim/model/tensor_split.h"

namespace slicesim {
namespace {

// The cache is stored in rows of 128 words, and a word holds two elements of bf16 or four of 8 bits
// (tpu-inference, `get_kv_cache_shape`).
constexpr double kCacheRowWords = 128;
constexpr double kCacheWordBytes = 4;

double InWholeCacheRows(double width) { return std::ceil(width / kCacheRowWords) * kCacheRowWords; }

// Every device needs these whole: the router's scores, and the latents that all heads share.
bool IsOnEveryDevice(const Matrix& matrix) {
  return matrix.role == MatrixRole::kRouter || matrix.role == MatrixRole::kQueryLatent ||
         matrix.role == MatrixRole::kKeyValueLatent;
}

Bytes ServedWeightBytes(const ServeConfig& config) {
  const Model& model = config.model;
  const double in_layers = SumOverLayers(model, [&](const LayerSpec& layer) {
    double weights = 0;
    for (const Matrix& matrix : ServedMatrices(layer, config)) weights += matrix.weights();
    return weights;
  });
  const double tables =
      model.vocab * (model.LookupWidth() + (model.tied_embeddings ? 0 : model.hidden));
  return Bytes(in_layers * ElementBytes(config.weight_precision) +
               (tables / config.tensor + CountVectorParameters(model)) *
                   ElementBytes(Precision::kBf16));
}

// A window's layers keep pages for the whole request too.
Bytes CacheBytesPerToken(const ServeConfig& config) {
  return Bytes(SumOverLayers(config.model, [&](const LayerSpec& layer) {
    return layer.attention.borrows_keys ? 0 : CachedTokenBytes(layer.attention, config).value();
  }));
}

// vLLM's is from tpu-inference's `get_page_size`. sglang-jax's recipes all pass 128.
int PageTokens(const ServeConfig& config, int longest_request) {
  if (config.engine == ServingEngine::kSglang) return 128;
  if (config.model.last_layer().attention.kind == AttentionKind::kLatent) return 1024;
  if (longest_request > 8192) return 16;
  return static_cast<int>(std::clamp(std::bit_ceil<unsigned>(longest_request) / 16, 16U, 256U));
}

absl::Status NoRoomForRequest(const ServeConfig& config, const ServerMemory& memory, int tokens) {
  const Bytes request =
      memory.per_token * static_cast<double>(memory.PagesFor(tokens)) * memory.page_tokens;
  const bool weights_fit = memory.weights + memory.states < memory.budget;
  return Blame(
      "workload.serve",
      CannotFinish(
          absl::StrCat("a device may use ", FormatGibibytes(memory.budget), " of HBM, but needs ",
                       FormatGibibytes(memory.weights), " for weights and ",
                       Format(memory.states + request), " for the cache of a request of ",
                       Count(tokens, "token")),
          absl::StrCat(
              config.replicas > 1 ? "move devices from the mesh's data axis to tensor"
                                  : "use a larger slice",
              config.weight_precision == Precision::kBf16 ? ", or set weight_precision: int8" : "",
              weights_fit ? ", or raise memory_utilization" : "")));
}

}  // namespace

std::vector<Matrix> ServedMatrices(const LayerSpec& layer, const ServeConfig& config) {
  std::vector<Matrix> matrices = MatricesOf(layer);
  const double ways = config.tensor;
  for (Matrix& matrix : matrices) {
    if (matrix.routed && config.expert_parallel) {
      matrix.copies /= ways;
      matrix.uses /= ways;
    } else if (!IsOnEveryDevice(matrix)) {
      matrix = SplitMatrix(matrix, ways / ReplicasOf(matrix, layer.attention, ways));
    }
  }
  return matrices;
}

Bytes CachedTokenBytes(const Attention& whole, const ServeConfig& config) {
  const double element = ElementBytes(config.kv_precision);
  if (whole.kind == AttentionKind::kLinear) return Bytes(0);
  if (whole.kind == AttentionKind::kLatent)
    return Bytes(element * (InWholeCacheRows(whole.kv_rank) + InWholeCacheRows(whole.rope_dim)));
  // A key and a value of 64 share a row. Otherwise each has its own.
  const double vectors = SplitHeads(whole, config.tensor).kv_heads * (whole.key_dim == 64 ? 1 : 2);
  return Bytes(std::ceil(vectors * element / kCacheWordBytes) * kCacheWordBytes *
               InWholeCacheRows(std::max(whole.key_dim, whole.value_dim)));
}

bool ShrinksIn8Bits(ServeConfig config) {
  config.kv_precision = Precision::kBf16;
  const Bytes wide = CacheBytesPerToken(config);
  config.kv_precision = Precision::kFp8;
  return CacheBytesPerToken(config) < wide;
}

Bytes RecurrentStateBytes(const Attention& whole, const ServeConfig& config) {
  constexpr double kF32Bytes = 4;
  if (whole.kind != AttentionKind::kLinear) return Bytes(0);
  return Bytes(kF32Bytes * whole.heads / config.tensor * whole.key_dim * whole.value_dim);
}

absl::StatusOr<ServerMemory> ShareOutMemory(const ServeConfig& config, const Hardware& hardware,
                                            int longest_request) {
  // Also where no layer has a cache.
  constexpr double kMostPages = 1e12;
  const double per_request = SumOverLayers(config.model, [&](const LayerSpec& layer) {
    return RecurrentStateBytes(layer.attention, config).value();
  });
  ServerMemory memory{.budget = config.memory_utilization * hardware.usable_hbm,
                      .weights = ServedWeightBytes(config),
                      .states = Bytes(per_request * config.max_requests),
                      .per_token = CacheBytesPerToken(config),
                      .page_tokens = PageTokens(config, longest_request)};
  const Bytes left = memory.budget - memory.weights - memory.states;
  if (left > Bytes(0)) {
    memory.pages =
        static_cast<int64_t>(std::min(kMostPages, left / (memory.per_token * memory.page_tokens)));
  }
  if (memory.pages >= memory.PagesFor(longest_request)) return memory;
  return NoRoomForRequest(config, memory, longest_request);
}

}  // namespace slicesim
