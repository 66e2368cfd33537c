#include "sim/workload/train/compute_model.h"

#include <algorithm>
#include <cmath>

namespace slicesim {
namespace {

// Flash attention computes whole blocks of keys, so the causal mask saves less than half. MaxText's
// blocks have 512 keys by default, and 1,024 or 2,048 in its tuned configurations.
constexpr double kAttentionBlock = 1024;

// It also computes the scores again in its backward pass: five multiplications, where the forward
// pass has two (Dao, arXiv 2307.08691, section 4.1).
constexpr double kAttentionBackwardCost = 2.5;

// A grouped multiplication computes a tile of rows once for each expert that has rows in it, which
// is one more tile per expert. This is MaxText's default tile.
constexpr double kExpertTileRows = 512;

// HBM traffic for an element of an operand. Rounding to 8 bits is fused into the multiplication,
// but for int8 the operand is first read once more, to find its scale.
double OperandBytes(Precision precision) { return precision == Precision::kInt8 ? 4 : 2; }

}  // namespace

ComputeModel::ComputeModel(const TrainConfig& config, const Hardware& hardware)
    : config_(config),
      hardware_(hardware),
      detailed_(!hardware.ideal && !config.compute_efficiency) {}

Computation ComputeModel::Forward(const Layer& layer, double tokens) const {
  Computation total = Elementwise(layer, tokens);
  for (const Projection& matrix : layer.projections)
    total = total + Multiply(matrix, tokens, config_.precision);
  return total;
}

Computation ComputeModel::Recomputation(const Layer& layer, double tokens) const {
  Computation total = Recomputes(kUnnamed) ? Elementwise(layer, tokens) : Computation();
  for (const Projection& matrix : layer.projections) {
    if (Recomputes(matrix.result)) total = total + Multiply(matrix, tokens, config_.precision);
  }
  return total;
}

Computation ComputeModel::AttentionForward(const Layer& layer, double tokens) const {
  const double length = config_.sequence_length;
  const Flops flops(tokens * layer.ScoreFlops(length / 2));
  if (!detailed_)
    return {flops, flops / (hardware_.bf16_flops * config_.compute_efficiency.value_or(1))};
  const double keys = (length + std::min(length, kAttentionBlock)) / 2;
  // The scores contract over the head, which has to fill the MXU. The values' width can stream
  // through it instead.
  const Flops padded(2 * tokens * keys * layer.heads * (Padded(layer.query_dim) + layer.value_dim));
  return {flops, padded / (hardware_.bf16_flops * hardware_.calibration.attention_efficiency())};
}

Computation ComputeModel::AttentionBackward(const Layer& layer, double tokens) const {
  const Computation forward = AttentionForward(layer, tokens);
  const Computation backward = {2 * forward.flops,
                                (detailed_ ? kAttentionBackwardCost : 2) * forward.time};
  return Recomputes(kAttentionResult) ? backward + forward : backward;
}

// The softmax reads the logits twice, and reads them again to write their gradient.
Computation ComputeModel::Logits(double tokens) const {
  const double vocab = config_.model.vocab / config_.degrees[kTensor];
  return 3 * Multiply({kUnnamed, config_.model.hidden, vocab}, tokens, Precision::kBf16) +
         Stream(4 * InBf16(tokens * vocab));
}

Computation ComputeModel::Stream(Bytes bytes) const {
  if (!detailed_) return {};
  return {.time = bytes / (hardware_.hbm_bandwidth * hardware_.calibration.hbm_efficiency())};
}

bool ComputeModel::Recomputes(Activation activation) const {
  return !config_.compute_efficiency && activation != kUnneeded &&
         config_.remat[activation] == Fate::kRecomputed;
}

Computation ComputeModel::Multiply(const Projection& matrix, double tokens,
                                   Precision precision) const {
  const double rows = tokens * matrix.uses;
  const Flops flops(2 * rows * matrix.inputs * matrix.outputs);
  const FlopsPerSecond peak = PeakFlops(hardware_, precision);
  // Model FLOPs count once what several devices repeat.
  if (config_.compute_efficiency)
    return {flops, flops / (peak * *config_.compute_efficiency) / matrix.replicas};
  if (!detailed_) return {flops, flops / peak};

  const double padded_rows = matrix.routed ? rows + matrix.copies * kExpertTileRows : Padded(rows);
  const Flops padded(2 * padded_rows * Padded(matrix.inputs) * Padded(matrix.outputs));
  const double operands = rows * matrix.inputs + matrix.copies * matrix.inputs * matrix.outputs;
  return Computation{flops, padded / (peak * hardware_.calibration.matmul_efficiency())} +
         Stream(Bytes(operands * OperandBytes(precision)) + InBf16(rows * matrix.outputs));
}

// Each norm reads and writes the residual stream, and so does each residual sum. What enters and
// leaves the attention kernel is read and written once, for rotary positions and layout. The same
// holds for the experts' inputs and outputs, which are sorted, and for their inner values, since no
// activation function fuses into a grouped multiplication.
Computation ComputeModel::Elementwise(const Layer& layer, double tokens) const {
  const auto& width = layer.widths;
  double moved = 4 * width[kLayerInput] + width[kQuery] + width[kKey] + width[kValue] +
                 width[kAttentionResult];
  if (layer.dispatched_width > 0)
    moved += 2 * layer.dispatched_width + width[kMlpGate] + width[kMlpInner];
  return Stream(2 * InBf16(tokens * moved));
}

double ComputeModel::Padded(double width) const {
  return std::ceil(width / hardware_.mxu_width) * hardware_.mxu_width;
}

}  // namespace slicesim
