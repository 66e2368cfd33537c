#include "sim/workload/train/step_kernels.h"

#include <algorithm>
#include <cmath>

namespace slicesim {
namespace {

// Flash attention computes whole blocks of keys, masked or not. MaxText's blocks have 512 keys as
// it comes, and 1,024 or more in its tuned recipes.
constexpr double kDefaultKeyBlock = 512;
constexpr double kTunedKeyBlock = 1024;

// Its backward pass also computes the scores again: five products, where the gradient needs four
// (Dao, arXiv 2307.08691, section 4.1).
constexpr double kBackwardScoresSurplus = 1.25;

// Linear attention runs in chunks of this many tokens, as MaxText's `gdn_chunk_size`.
constexpr double kLinearChunk = 64;

Kernel Product(ProductShape shape, double runs) {
  Kernel product = MatrixProduct(shape);
  product.count = runs;
  return product;
}

// Rounding to 8 bits fuses into the kernel before, but finding a scale takes a reading of its own.
// Two of a product's three arrays are operands.
Kernel ScaleSearch(const Kernel& product) {
  return Streaming(product.count * product.bytes * 2 / 3, 2 * product.count);
}

// Of a matrix's product, the backward pass runs one like it for the inputs' gradient, and another
// for the weights' if they are trained.
double BackwardProducts(const TrainConfig& config) { return config.lora ? 1 : 2; }

// The keys in the blocks that a token's block of queries touches, on average.
double KeysInBlocks(const Attention& attention, double length, double block) {
  const auto causal = [&](double tokens) { return (tokens + std::min(tokens, block)) / 2; };
  if (attention.kind == AttentionKind::kChunk) return causal(std::min(attention.span, length));
  if (attention.kind != AttentionKind::kWindow) return causal(length);
  const double band = std::min(length, (std::ceil(attention.span / block) + 1) * block);
  return band - band * (band - std::min(band, block)) / 2 / length;
}

class LayerKernelWriter {
 public:
  LayerKernelWriter(const LayerShare& layer, const TrainConfig& config)
      : layer_(layer), config_(config), tokens_(layer.tokens) {}

  Kernels Forward() const {
    Kernels kernels;
    for (const Projection& projection : layer_.projections) AddProduct(projection, 1, 1, kernels);
    AddVectorWork(1, kernels);
    AddRouting(kernels);
    AddCasts(config_.state.weight, kernels);
    return kernels;
  }

  Kernels Recomputation() const {
    Kernels kernels;
    if (config_.software.compute_efficiency) return kernels;
    for (const Projection& projection : layer_.projections) {
      if (layer_.Recomputes(projection.result)) AddProduct(projection, 1, 1, kernels);
    }
    if (layer_.Recomputes(kAttentionResult)) AddAttention(1, 1, kernels);
    if (layer_.Recomputes(kUnnamed)) {
      AddVectorWork(1, kernels);
      AddRouting(kernels);
    }
    return kernels;
  }

  // A vector operation's gradient reads the operation's input too.
  Kernels Backward() const {
    Kernels kernels;
    for (const Projection& projection : layer_.projections)
      AddProduct(projection, BackwardProducts(config_), 2, kernels);
    AddVectorWork(1.5, kernels);
    AddRouting(kernels);
    AddCasts(config_.state.weight, kernels);
    AddCasts(config_.state.gradient, kernels);
    return kernels;
  }

  Kernels Scores(double runs, double surplus) const {
    Kernels kernels;
    AddAttention(runs, surplus, kernels);
    return kernels;
  }

 private:
  void AddProduct(const Projection& projection, double runs, double adapter_runs,
                  Kernels& kernels) const {
    const Matrix& matrix = projection.matrix;
    const double rows = tokens_ * matrix.uses;
    Kernel product = Product({rows, matrix.inputs, matrix.outputs, matrix.copies}, runs);
    product.precision = config_.precision;
    if (matrix.routed && config_.routing.capacity_factor) {
      product.shape.rows /= matrix.copies;
    } else if (matrix.routed) {
      product.kind = KernelClass::kGroupedProduct;
    }
    // Model FLOPs count once what several devices repeat.
    if (config_.software.compute_efficiency) product.count /= projection.replicas;
    kernels.push_back(product);
    if (config_.precision != Precision::kBf16 && config_.finds_scales)
      kernels.push_back(ScaleSearch(product));
    if (projection.rank == 0) return;
    kernels.push_back(Product({rows, matrix.inputs, projection.rank, matrix.copies}, adapter_runs));
    // Its result is added to the frozen matrix's, whose kernel is taken to write the sum.
    Kernel up = Product({rows, projection.rank, matrix.outputs, matrix.copies}, adapter_runs);
    up.bytes -= InBf16(rows * matrix.outputs);
    kernels.push_back(up);
  }

  void AddAttention(double runs, double surplus, Kernels& kernels) const {
    if (config_.model.assumed_shape) return;
    const Attention& attention = layer_.attention;
    const double length = config_.sequence_length;
    const auto& widths = layer_.widths;
    Kernel kernel{.kind = KernelClass::kAttention,
                  .flops = Flops(runs * tokens_ * HeadFlops()),
                  .bytes = runs * InBf16(tokens_ * (widths[kQuery] + widths[kKey] + widths[kValue] +
                                                    widths[kAttentionResult])),
                  .shape = {.inner = attention.key_dim, .columns = attention.value_dim}};
    if (attention.kind == AttentionKind::kLinear) return AddChunkedScan(kernel, runs, kernels);
    const double block = config_.software.tuned ? kTunedKeyBlock : kDefaultKeyBlock;
    kernel.surplus = surplus * KeysInBlocks(attention, length, block) / MeanKeys(attention, length);
    kernels.push_back(kernel);
  }

  // For one token, and the device's share of the heads.
  double HeadFlops() const {
    return AttentionFlops(layer_.spec.attention, config_.sequence_length) /
           config_.degrees[kTensor];
  }

  // MaxText's Gated DeltaNet is plain JAX in f32. For each head it writes and reads back the
  // chunks' queries, keys, values, two corrected operands, result, matrices of scores and states.
  // A loop of some four kernels then carries the state from chunk to chunk.
  void AddChunkedScan(Kernel products, double runs, Kernels& kernels) const {
    const Attention& attention = layer_.attention;
    const double width = 3 * (attention.key_dim + attention.value_dim) + 2 * kLinearChunk +
                         attention.key_dim * attention.value_dim / kLinearChunk;
    products.kind = KernelClass::kProduct;
    products.shape.rows = kLinearChunk;
    kernels.push_back(products);
    kernels.push_back(Rewriting(runs * 2 * tokens_ * attention.heads * width,
                                runs * 4 * std::ceil(config_.sequence_length / kLinearChunk)));
  }

  // Each norm and each residual sum rewrites the stream. What enters and leaves the attention
  // kernel is rewritten for rotary positions and layout. No activation function fuses into a
  // grouped product, so the experts' inner values are rewritten too.
  void AddVectorWork(double times, Kernels& kernels) const {
    const auto& widths = layer_.widths;
    const double stream_kernels = layer_.spec.post_norms ? 6 : 4;
    const double rotary_kernels = layer_.attention.qk_norm ? 2 : 1;
    const double width = stream_kernels * widths[kLayerInput] +
                         rotary_kernels * (widths[kQuery] + widths[kKey]) + widths[kValue] +
                         widths[kAttentionResult] + widths[kExpertInner0] + widths[kExpertInner1];
    kernels.push_back(Rewriting(times * tokens_ * width, stream_kernels + 2 * rotary_kernels + 2));
  }

  // Tokens go to their experts at full width, and come back split over the tensor axis.
  void AddRouting(Kernels& kernels) const {
    if (!layer_.spec.has_experts()) return;
    const ExpertRows& rows = layer_.expert_rows;
    const double hidden = layer_.spec.hidden;
    if (config_.routing.capacity_factor) {
      // A product with a mask that has a column for each place in a sequence's experts.
      const Kernel masking = Product({tokens_, rows.sent * config_.sequence_length, hidden}, 2);
      if (!config_.software.compute_efficiency) kernels.push_back(masking);
      return;
    }
    const double tensor = config_.degrees[kTensor];
    for (const double sorted : {rows.sent, rows.received}) {
      if (sorted == 0) continue;
      for (const double width : {hidden, hidden / tensor})
        kernels.push_back(RowGather(tokens_ * sorted, InBf16(width)));
    }
    // The sum over `tensor` splits each row, so the rows are first laid out by their parts.
    if (tensor > 1) kernels.push_back(Rewriting(tokens_ * rows.buffered() * hidden));
  }

  // Between what the device stores, at `stored_bytes` a weight, and the bf16 that travels.
  void AddCasts(double stored_bytes, Kernels& kernels) const {
    const double weights = layer_.Stored(config_.degrees).trained;
    kernels.push_back(Streaming(Bytes(weights * stored_bytes) + InBf16(weights),
                                static_cast<double>(layer_.projections.size())));
  }

  const LayerShare& layer_;
  const TrainConfig& config_;
  double tokens_;
};

}  // namespace

LayerKernels KernelsOf(const LayerShare& layer, const TrainConfig& config) {
  const LayerKernelWriter writer(layer, config);
  return {.forward = writer.Forward(),
          .forward_attention = writer.Scores(1, 1),
          .recompute = writer.Recomputation(),
          .backward_attention = writer.Scores(2, kBackwardScoresSurplus),
          .backward = writer.Backward()};
}

// MaxText's tuned recipes set `use_iota_embed`, which multiplies the table by one-hot rows. Those
// are made inside the kernel, and never stored.
Kernels EmbeddingKernels(const TrainConfig& config) {
  const double tokens = config.OuterTokens();
  const double width = config.model.LookupWidth();
  if (!config.software.tuned) return {RowGather(tokens, InBf16(width))};
  const double vocab = config.model.vocab / config.degrees[kTensor];
  Kernel lookup = Product({tokens, vocab, width}, 1);
  lookup.bytes = InBf16((tokens + vocab) * width);
  lookup.only_moves = true;
  return {lookup};
}

// The softmax reads the logits twice, and reads them again to write their gradient. Tiles are
// computed a second time in the backward pass, and each adds to the matrix's gradient.
Kernels LogitsKernels(const TrainConfig& config) {
  const double tiles = config.vocab_tiles;
  const double tokens = config.OuterTokens();
  const double vocab = config.model.vocab / config.degrees[kTensor];
  const bool recomputes = tiles > 1 && !config.software.compute_efficiency;
  const double products = (recomputes ? 2 : 1) + BackwardProducts(config);
  return {Product({tokens / tiles, config.model.hidden, vocab}, products * tiles),
          Rewriting(2 * tokens * vocab + (tiles - 1) * LogitsWeights(config).trained, 3 * tiles)};
}

// The update reads and writes the state. A sum reads two sets of gradients and writes one.
Kernels OptimizerKernels(const TrainConfig& config, const TrainingState& state) {
  const double sums = config.accumulation_steps > 1 ? config.accumulation_steps : 0;
  return {Streaming(2 * (state.updated + state.gradients) + 3 * sums * state.gradients)};
}

}  // namespace slicesim
