#include "sim/workload/train/layer_share.h"

#include <algorithm>

#include "sim/model/tensor_split.h"

namespace slicesim {
namespace {

Activation ResultOf(const Matrix& matrix) {
  switch (matrix.role) {
    case MatrixRole::kQueryLatent:
      return kQueryLatent;
    case MatrixRole::kKeyValueLatent:
      return kKeyValueLatent;
    case MatrixRole::kQuery:
      return kQuery;
    case MatrixRole::kKey:
      return kKey;
    case MatrixRole::kValue:
      return kValue;
    case MatrixRole::kAttentionOutput:
      return kAttentionOutput;
    case MatrixRole::kInner0:
      return matrix.routed ? kExpertInner0 : kDenseInner0;
    case MatrixRole::kInner1:
      return matrix.routed ? kExpertInner1 : kDenseInner1;
    case MatrixRole::kFeedForwardOutput:
      return matrix.routed ? kExpertOutput : kDenseOutput;
    case MatrixRole::kAttentionGate:
    case MatrixRole::kRouter:
    case MatrixRole::kOwnEmbedding:
    case MatrixRole::kMerge:
      break;
  }
  return kUnnamed;
}

// Shapes are static, so a device needs room for the most tokens that it could be sent: all of its
// group's, or as many as its experts can take (MaxText, `RoutedMoE.get_ragged_buffer_size`).
ExpertRows RowsOf(const FeedForward& block, const TrainConfig& config) {
  const Routing& routing = config.routing;
  const double ways = config.degrees[kExpert];
  const double even = block.experts_per_token;
  if (block.experts == 0) return {};
  if (routing.capacity_factor)
    return {.sent = even * *routing.capacity_factor, .computed = even * *routing.capacity_factor};
  if (ways == 1) return {.sent = even, .computed = even};
  const double worst = routing.gathers_tokens ? ways : std::min(ways, block.experts / even);
  const double room = even * routing.buffer_factor.value_or(worst);
  return {.sent = routing.gathers_tokens ? 0 : even,
          .received = room,
          .computed = std::min(even, room)};
}

void AddProjection(const Matrix& whole, const TrainConfig& config, LayerShare& layer) {
  const double tensor = config.degrees[kTensor];
  const double replicas =
      config.model.assumed_shape ? 1 : ReplicasOf(whole, layer.spec.attention, tensor);
  Matrix matrix = SplitMatrix(whole, tensor / replicas);
  if (matrix.routed) {
    matrix.copies /= config.degrees[kExpert];
    matrix.uses = layer.expert_rows.computed;
  }
  const Projection projection{matrix, ResultOf(matrix), replicas,
                              config.lora ? config.lora->RankOn(matrix) : 0};
  layer.projections.push_back(projection);

  Weights& weights = matrix.routed ? layer.expert_weights : layer.dense_weights;
  weights = weights + Weights{matrix.weights(), config.lora ? 0 : matrix.weights()};
  layer.adapter_weights += AdapterWeights(matrix, projection.rank);

  // A partial sum is reduce-scattered before it is stored.
  layer.widths[projection.result] += (matrix.routed ? layer.expert_rows.buffered() : 1) *
                                     matrix.outputs / (ClosesBlock(matrix) ? tensor : 1);
}

// The values that no projection makes, and those that no gradient needs.
void CompleteWidths(const TrainConfig& config, LayerShare& layer) {
  const Attention& attention = layer.attention;
  const double stream = layer.spec.hidden / config.degrees[kTensor];
  auto& widths = layer.widths;
  widths[kLayerInput] = stream;
  widths[kKey] += attention.heads * attention.rope_dim;
  if (attention.keys_are_values) widths[kValue] = widths[kKey];
  widths[kAttentionResult] = attention.heads * attention.value_dim;
  if (layer.fates[kAttentionCopy] != Fate::kRecomputed && layer.Recomputes(kAttentionResult))
    widths[kAttentionCopy] = widths[kAttentionResult];
  if (!layer.spec.post_norms) widths[kDenseOutput] = 0;
  // The two blocks' normalised inputs, and the experts' sorted ones.
  widths[kUnnamed] += 2 * stream + layer.expert_rows.buffered() * layer.spec.hidden;
}

Weights OutsideLayers(double weights, const TrainConfig& config) {
  return Weights{weights, config.lora ? 0 : weights} / config.degrees[kTensor];
}

}  // namespace

Bytes LayerShare::ActivationBytes(Fate fate) const {
  double width = 0;
  for (int activation = 0; activation < kActivations; ++activation) {
    if (fates[activation] == fate) width += widths[activation];
  }
  return InBf16(tokens * width);
}

Weights LayerShare::Stored(const Degrees& degrees) const {
  return dense_weights / Ways(degrees, kWeightRoles) +
         expert_weights / Ways(degrees, kExpertWeightRoles) +
         Weights{adapter_weights, adapter_weights};
}

LayerShare ShareOf(const LayerSpec& spec, LayerPlace place, const TrainConfig& config) {
  const bool predicts = place == LayerPlace::kPrediction;
  LayerShare layer{
      .spec = spec,
      .place = place,
      .tokens = place == LayerPlace::kPipeline ? config.MicrobatchTokens() : config.OuterTokens(),
      .attention = SplitHeads(spec.attention, config.degrees[kTensor]),
      .expert_rows = RowsOf(spec.feed_forward, config),
      .fates = FatesOf(predicts ? kNoRemat : config.remat, NamingOf(spec, config))};
  if (config.model.assumed_shape) layer.attention.kv_heads = layer.attention.heads;
  if (predicts) AddProjection({MatrixRole::kMerge, 2 * spec.hidden, spec.hidden}, config, layer);
  for (const Matrix& matrix : MatricesOf(spec)) AddProjection(matrix, config, layer);
  CompleteWidths(config, layer);
  return layer;
}

// MaxText fuses only the projections of plain attention.
Naming NamingOf(const LayerSpec& spec, const TrainConfig& config) {
  const AttentionKind kind = spec.attention.kind;
  return {.fused_qkv = config.fused_qkv && kind != AttentionKind::kLatent,
          .single_inner = config.fused_mlp || !spec.feed_forward.gated,
          .dense_experts = config.routing.capacity_factor.has_value(),
          .linear = kind == AttentionKind::kLinear};
}

Weights EmbeddingWeights(const TrainConfig& config) {
  return OutsideLayers(config.model.vocab * config.model.LookupWidth(), config);
}

Weights LogitsWeights(const TrainConfig& config) {
  return OutsideLayers(config.model.vocab * config.model.hidden, config);
}

double GatheredBytesPerWeight(const TrainConfig& config) {
  return config.precision == Precision::kBf16 || config.finds_scales ? 2 : 1;
}

}  // namespace slicesim
