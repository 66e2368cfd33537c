#include "sim/workload/train/layer_traffic.h"

#include <algorithm>

namespace slicesim {
namespace {

// The axes along which devices hold the same shard of a weight.
constexpr Role kPipelinedReplicas[] = {kData};
constexpr Role kOuterReplicas[] = {kData, kStage};
// Those that hold the same adapter, and compute its gradient from different tokens.
constexpr Role kAdapterReplicas[] = {kData, kFsdp, kFsdpTranspose, kContext, kExpert};

// The rows of bf16 in a vector register, which is the unit in which arrays are laid out.
constexpr double kRegisterRows = 16;

}  // namespace

void LayerTraffic::AddLayer(const std::string& name, const LayerShare& layer, Passes& passes) {
  AddBlockTraffic(name, layer, passes);
  if (config_.ulysses) {
    AddHeadExchanges(name, layer, passes);
  } else {
    AddKeyGathers(name, layer, passes);
  }
  if (layer.spec.has_experts()) AddExpertTraffic(name, layer, passes);

  // When several collectives are running, exposed time is charged to the one added first. Add
  // weight traffic last, so that it does not hide the cost of tensor parallelism.
  AddWeightTraffic(name, layer.dense_weights, kWeightRoles, layer.place, passes);
  AddWeightTraffic(name + ".experts", layer.expert_weights, kExpertWeightRoles, layer.place,
                   passes);
  AddGradientSum(name, layer.Stored(config_.degrees), layer.place, passes.sum_gradients);

  const Bytes offloaded = layer.ActivationBytes(Fate::kOffloaded);
  transfers_.OverPcie(name + ".offload", Collective::kOffload, offloaded, passes.forward);
  transfers_.OverPcie(name + ".reload", Collective::kReload, offloaded, passes.backward);
}

void LayerTraffic::AddEmbedding(Passes& passes) {
  const Weights weights = EmbeddingWeights(config_);
  transfers_.GatherWeights("embedding.weights", InBf16(weights.all), kWeightRoles, passes.forward);
  AddTensorTraffic("embedding.forward", config_.OuterTokens(), 0, 1, passes.forward);
  if (config_.lora) return;
  AddTensorTraffic("embedding.backward", config_.OuterTokens(), 1, 0, passes.backward);
  transfers_.ScatterGradients("embedding.gradients", InBf16(weights.trained), kWeightRoles,
                              passes.backward);
  AddVocabularySum("embedding", weights, passes.sum_gradients);
}

void LayerTraffic::AddLogits(Passes& passes) {
  const Weights weights = LogitsWeights(config_);
  transfers_.GatherWeights("logits.weights", InBf16(weights.all), kWeightRoles, passes.forward);
  AddTensorTraffic("logits", config_.OuterTokens(), 1, 1, passes.forward);
  // Each tile's part of the gradient is scattered by itself.
  transfers_.ScatterGradients("logits.gradients", config_.vocab_tiles * InBf16(weights.trained),
                              kWeightRoles, passes.forward);
  if (!config_.model.tied_embeddings) AddVocabularySum("logits", weights, passes.sum_gradients);
}

// The module embeds its own tokens too, and scatters its part of both matrices' gradients.
void LayerTraffic::AddPredictedLogits(Pass& pass) {
  AddTensorTraffic("logits", config_.OuterTokens(), 1, 1, pass);
  const Weights weights = EmbeddingWeights(config_) + LogitsWeights(config_);
  transfers_.ScatterGradients("mtp_logits.gradients", InBf16(weights.trained), kWeightRoles, pass);
}

void LayerTraffic::AddStageBoundary(Passes& passes) {
  const Bytes size =
      InBf16(config_.MicrobatchTokens() * config_.model.hidden / config_.degrees[kTensor]);
  transfers_.ShiftStages("stage.forward", size, 1, passes.forward);
  transfers_.ShiftStages("stage.backward", size, -1, passes.backward);
  // The stages share out the queue of waiting and finished microbatches, which moves the other way.
  transfers_.ShiftStages("stage.queue.forward", size, -1, passes.forward);
  transfers_.ShiftStages("stage.queue.backward", size, 1, passes.backward);
}

void LayerTraffic::AddUpdate(Bytes optimizer_state, Weights stored, Pass& update) {
  if (config_.offloads_optimizer) {
    transfers_.OverPcie("optimizer.reload", Collective::kReload, optimizer_state, update);
    transfers_.OverPcie("optimizer.offload", Collective::kOffload, optimizer_state, update);
  }
  if (config_.shards_optimizer) {
    transfers_.Exchange("optimizer.weights", Collective::kAllGather,
                        Bytes(stored.trained * config_.state.weight), kData, Slot::kAfter, update);
  }
}

// A pass's gathers go as one op, and so do its reduce-scatters. It takes flags for XLA to cut a
// collective and its product into pieces that overlap (Wang et al., ASPLOS 2023); without them, the
// layer waits.
void LayerTraffic::AddTensorTraffic(const std::string& name, double tokens, int gathers,
                                    int scatters, Pass& pass) {
  const Bytes stream = InBf16(tokens * config_.model.hidden);
  const bool cut = config_.software.tuned;
  transfers_.Exchange(name + ".gather", Collective::kAllGather, gathers * stream, kTensor,
                      cut ? Slot::kBeside : Slot::kBefore, pass);
  transfers_.Exchange(name + ".scatter", Collective::kReduceScatter, scatters * stream, kTensor,
                      cut ? Slot::kBeside : Slot::kAfter, pass);
}

// Attention and the feed-forward block each gather their input and reduce-scatter their output,
// and do the reverse for gradients. No policy keeps a gathered input, so the weights' gradients
// need those two gathers again. The output of routed experts has collectives of its own.
void LayerTraffic::AddBlockTraffic(const std::string& name, const LayerShare& layer,
                                   Passes& passes) {
  const auto again = [&](Activation result) { return Repeats(layer, result) ? 1 : 0; };
  const int outputs = layer.spec.feed_forward.width > 0 ? 2 : 1;
  AddTensorTraffic(name + ".forward", layer.tokens, 2, outputs, passes.forward);
  AddTensorTraffic(name + ".backward", layer.tokens, outputs + 2,
                   2 + again(kAttentionOutput) + again(kDenseOutput), passes.backward);
}

void LayerTraffic::AddKeyGathers(const std::string& name, const LayerShare& layer, Passes& passes) {
  const Bytes size = InBf16(layer.tokens * config_.degrees[kContext] * layer.KeyValueWidth());
  for (Pass* pass : {&passes.forward, &passes.backward}) {
    transfers_.Exchange(name + ".keys_values", Collective::kAllGather, size, kContext,
                        Slot::kBefore, *pass);
  }
  transfers_.Exchange(name + ".keys_values.gradients", Collective::kReduceScatter, size, kContext,
                      Slot::kAfter, passes.backward);
}

// Ulysses (Jacobs et al., arXiv 2309.14509). With more devices than key heads, each gets a copy.
void LayerTraffic::AddHeadExchanges(const std::string& name, const LayerShare& layer,
                                    Passes& passes) {
  const double copies = std::max(1.0, config_.degrees[kContext] / layer.attention.kv_heads);
  const Bytes inputs =
      InBf16(layer.tokens * (layer.widths[kQuery] + copies * layer.KeyValueWidth()));
  const Bytes result = InBf16(layer.tokens * layer.widths[kAttentionResult]);
  const auto exchange = [&](const char* what, Bytes size, Slot slot, Pass& pass) {
    transfers_.Exchange(name + what, Collective::kAllToAll, size, kContext, slot, pass);
  };
  exchange(".to_heads", inputs, Slot::kBefore, passes.forward);
  exchange(".from_heads", result, Slot::kAfter, passes.forward);
  if (Repeats(layer, kUnnamed)) {
    exchange(".to_heads", inputs, Slot::kBefore, passes.backward);
    exchange(".from_heads", result, Slot::kBefore, passes.backward);
  }
  exchange(".from_heads.gradients", result, Slot::kBefore, passes.backward);
  exchange(".to_heads.gradients", inputs, Slot::kAfter, passes.backward);
}

// These are written out in MaxText's `shard_map`, so XLA does not cut them into pieces. The
// experts' output is summed over `tensor` before it is combined, with a row for each choice.
void LayerTraffic::AddExpertTraffic(const std::string& name, const LayerShare& layer,
                                    Passes& passes) {
  using enum Collective;
  const ExpertRows& rows = layer.expert_rows;
  const Bytes stream = InBf16(layer.tokens * layer.spec.hidden);
  const bool ring = config_.routing.gathers_tokens;
  const Collective out = ring ? kAllGather : kAllToAll;
  const Collective back = ring ? kReduceScatter : kAllToAll;
  const Bytes dispatched = stream * (ring ? config_.degrees[kExpert] : rows.sent);
  const Bytes combined = dispatched / config_.degrees[kTensor];
  const Bytes summed = stream * rows.buffered();
  const auto forward = [&](Slot last, bool dispatches, bool sums, bool combines, Pass& pass) {
    if (dispatches)
      transfers_.Exchange(name + ".dispatch", out, dispatched, kExpert, Slot::kBefore, pass);
    if (sums)
      transfers_.Exchange(name + ".experts.sum", kReduceScatter, summed, kTensor, last, pass);
    if (combines) transfers_.Exchange(name + ".combine", back, combined, kExpert, last, pass);
  };
  forward(Slot::kAfter, true, true, true, passes.forward);
  // No policy keeps the dispatched rows, nor those that have come back to be weighted.
  const bool again = Repeats(layer, kUnnamed);
  forward(Slot::kBefore, again, Repeats(layer, kExpertOutput), again && !ring, passes.backward);
  transfers_.Exchange(name + ".combine.gradients", out, combined, kExpert, Slot::kBefore,
                      passes.backward);
  transfers_.Exchange(name + ".experts.sum.gradients", kAllGather, summed, kTensor, Slot::kBefore,
                      passes.backward);
  transfers_.Exchange(name + ".dispatch.gradients", back, dispatched, kExpert, Slot::kAfter,
                      passes.backward);
}

// A prediction module stands outside the loop over layers, so XLA keeps what it has gathered.
void LayerTraffic::AddWeightTraffic(const std::string& name, Weights weights,
                                    std::span<const Role> roles, LayerPlace place, Passes& passes) {
  const Weights padded = weights * ShardPadding(roles);
  const Bytes gathered(padded.all * GatheredBytesPerWeight(config_));
  transfers_.GatherWeights(name + ".weights", gathered, roles, passes.forward);
  if (place != LayerPlace::kPrediction)
    transfers_.GatherWeights(name + ".weights", gathered, roles, passes.backward);
  transfers_.ScatterGradients(name + ".gradients", InBf16(padded.trained), roles, passes.backward);
}

void LayerTraffic::AddVocabularySum(const std::string& name, Weights weights, Pass& sum) {
  AddGradientSum(name, weights / Ways(config_.degrees, kWeightRoles), LayerPlace::kLeading, sum);
}

void LayerTraffic::AddGradientSum(const std::string& name, Weights stored, LayerPlace place,
                                  Pass& sum) {
  std::span<const Role> replicas = kOuterReplicas;
  if (place == LayerPlace::kPipeline) replicas = kPipelinedReplicas;
  if (config_.lora) replicas = kAdapterReplicas;
  // MaxText accumulates whole gradients.
  const bool scatters = config_.shards_optimizer && config_.accumulation_steps == 1;
  transfers_.SumGradients(name + ".gradient_sum", InBf16(stored.trained), replicas, scatters, sum);
}

// With `compute_efficiency`, nothing is computed twice.
bool LayerTraffic::Repeats(const LayerShare& layer, Activation activation) const {
  return !config_.software.compute_efficiency && layer.Recomputes(activation);
}

// All axes but `fsdp_transpose` shard a matrix along the model's width. A shard that is thinner
// than a register is padded. Nothing is known of shards below half a register.
double LayerTraffic::ShardPadding(std::span<const Role> roles) const {
  if (config_.model.assumed_shape) return 1;
  const double ways = Ways(config_.degrees, roles) / config_.degrees[kFsdpTranspose];
  return ways == 1 ? 1 : std::clamp(kRegisterRows * ways / config_.model.hidden, 1.0, 2.0);
}

}  // namespace slicesim
