#include "sim/workload/serve/serve_kernels.h"

#include <algorithm>
#include <cmath>

#include "sim/graph/cost_model.h"
#include "sim/model/tensor_split.h"
#include "sim/workload/serve/device_share.h"

namespace slicesim {
namespace {

// A chip that lacks the weights' precision widens them after reading.
Kernel WeightProduct(ProductShape shape, Precision stored, const Hardware& hardware) {
  Kernel product = MatrixProduct(shape, {.right = ElementBytes(stored)});
  if (HasPrecision(hardware, stored)) product.precision = stored;
  return product;
}

// The engines shrink a grouped product's tiles with its rows. Where an expert's rows do not fill
// the matrix unit, each expert is then one small product.
Kernel ExpertProduct(ProductShape shape, Precision stored, const Hardware& hardware) {
  Kernel product = WeightProduct(shape, stored, hardware);
  if (shape.rows / shape.groups < hardware.mxu_width) {
    product.shape.rows /= shape.groups;
  } else {
    product.kind = KernelClass::kGroupedProduct;
  }
  return product;
}

// Each block's norm, fused with the residual sum, rewrites the whole stream on every device.
// Rotary positions rewrite the queries and keys, and one more launch is attention's.
Kernel VectorWork(const LayerSpec& layer, const ServeConfig& config, double tokens) {
  const Attention attention = SplitHeads(layer.attention, config.tensor);
  const double norms = layer.post_norms ? 4 : 2;
  const double rotations = attention.qk_norm ? 2 : 1;
  const double width =
      norms * layer.hidden + rotations * (attention.heads + attention.kv_heads) * attention.key_dim;
  return Rewriting(tokens * width, norms + 2 * rotations + 1);
}

// The experts that a device reads for so many tokens, if each token chooses at random. Where the
// devices hold different experts they wait for the one with most, which is about sqrt(2 ln n)
// standard deviations above the mean.
double ExpertsRead(const FeedForward& block, const ServeConfig& config, double tokens) {
  const double ways = config.expert_parallel ? config.tensor : 1;
  const double held = block.experts / ways;
  const double chance = 1 - std::pow(1 - block.experts_per_token / block.experts, tokens);
  const double surplus = std::sqrt(2 * std::log(ways) * held * chance * (1 - chance));
  return std::min({held, held * chance + surplus, tokens * block.experts_per_token});
}

// `add` appends one layer's kernels.
template <typename Add>
std::vector<Kernel> KernelsOfAllLayers(const Model& model, Add add) {
  std::vector<Kernel> kernels;
  for (int spec = 0; spec < model.specs.size(); ++spec) {
    const size_t first = kernels.size();
    add(model.specs[spec], kernels);
    for (size_t i = first; i < kernels.size(); ++i)
      kernels[i].count *= static_cast<double>(std::ranges::count(model.layers, spec));
  }
  return kernels;
}

// For one pair in one layer. Latent attention runs on the latents themselves, with the keys' and
// values' matrices folded into the queries and the results.
ProductShape PairShape(const Attention& attention) {
  if (attention.kind != AttentionKind::kLatent)
    return {.inner = attention.key_dim, .columns = attention.value_dim};
  return {.inner = attention.kv_rank + attention.rope_dim, .columns = attention.kv_rank};
}

}  // namespace

std::vector<Kernel> TokenKernels(const ServeConfig& config, const Hardware& hardware,
                                 double tokens) {
  std::vector<Kernel> all =
      KernelsOfAllLayers(config.model, [&](const LayerSpec& layer, std::vector<Kernel>& kernels) {
        for (const Matrix& matrix : ServedMatrices(layer, config)) {
          if (matrix.routed) continue;
          kernels.push_back(WeightProduct({tokens, matrix.inputs, matrix.outputs},
                                          config.weight_precision, hardware));
        }
        kernels.push_back(VectorWork(layer, config, tokens));
      });
  all.push_back(RowGather(tokens, InBf16(config.model.LookupWidth())));
  return all;
}

// Every device has all the tokens. It sorts a copy of each for each of its experts, and sorts the
// results back. With whole experts on each device, vLLM moves only the rows of that device's
// (tpu-inference, `ragged_gather`).
std::vector<Kernel> RoutedKernels(const ServeConfig& config, const Hardware& hardware,
                                  double tokens) {
  return KernelsOfAllLayers(config.model, [&](const LayerSpec& layer,
                                              std::vector<Kernel>& kernels) {
    if (!layer.has_experts()) return;
    const double read = ExpertsRead(layer.feed_forward, config, tokens);
    for (const Matrix& matrix : ServedMatrices(layer, config)) {
      if (!matrix.routed) continue;
      kernels.push_back(ExpertProduct({tokens * matrix.uses, matrix.inputs, matrix.outputs, read},
                                      config.weight_precision, hardware));
    }
    const bool own_rows = config.expert_parallel && config.engine == ServingEngine::kVllm;
    const double rows =
        tokens * layer.feed_forward.experts_per_token / (own_rows ? config.tensor : 1);
    kernels.push_back(RowGather(rows, InBf16(layer.hidden)));
    kernels.back().count = 2;
  });
}

std::vector<Kernel> SamplingKernels(const ServeConfig& config, double requests) {
  const double vocab = config.model.vocab / config.tensor;
  return {MatrixProduct({requests, config.model.hidden, vocab}),
          Rewriting(2 * requests * vocab, 2)};
}

Kernel PagedAttentionKernel(const ServeConfig& config, const Attention& whole, double layers,
                            double pairs, bool decoding) {
  const ProductShape shape = PairShape(whole);
  const double flops = whole.kind == AttentionKind::kLinear
                           ? AttentionFlops(whole, /*sequence_length=*/1)
                           : 2 * whole.heads * (shape.inner + shape.columns);
  const Bytes read = CachedTokenBytes(whole, config) + 2 * RecurrentStateBytes(whole, config);
  return {.kind = KernelClass::kAttention,
          .flops = Flops(pairs * flops / config.tensor),
          .bytes = decoding ? pairs * read : Bytes(0),
          .shape = shape,
          .count = layers};
}

double PairsUpTo(const Attention& attention, double tokens) {
  if (attention.kind == AttentionKind::kLinear || tokens == 0) return tokens;
  return tokens * MeanKeys(attention, tokens);
}

}  // namespace slicesim
