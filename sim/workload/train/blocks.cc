#include "sim/workload/train/blocks.h"

#include "sim/workload/train/memory.h"

namespace slicesim {
namespace {

// The axes along which devices hold the same shard of a weight.
constexpr Role kPipelinedReplicas[] = {kData};
constexpr Role kOuterReplicas[] = {kData, kStage};

// `compute_efficiency` stands for all that slows a device down, so it leaves overlap unhindered.
Overlap OverlapFor(const TrainConfig& config, const Hardware& hardware) {
  if (config.compute_efficiency) return {};
  return {.tensor = hardware.calibration.tensor_overlap(),
          .dcn = hardware.calibration.dcn_overlap()};
}

}  // namespace

BlockBuilder::BlockBuilder(const TrainConfig& config, const Hardware& hardware, const Mesh& mesh,
                           OpGraph& graph)
    : config_(config),
      graph_(graph),
      compute_(config, hardware),
      transfers_(mesh, OverlapFor(config, hardware), graph) {}

Block BlockBuilder::Embedding() {
  Block block;
  if (config_.model.vocab == 0) return block;
  const double tokens = config_.OuterTokens();
  const Computation lookup = compute_.Stream(2 * InBf16(tokens * config_.model.hidden)) +
                             CostOfCollective(VocabularyWeights(), kWeightRoles);
  transfers_.GatherWeights("embedding.weights", InBf16(VocabularyWeights()), kWeightRoles,
                           block.forward);
  AddCompute("embedding.forward", lookup, block.forward);
  AddTensorTraffic("embedding.forward", tokens, 0, 1, block.forward);
  AddTensorTraffic("embedding.backward", tokens, 1, 0, block.backward);
  AddCompute("embedding.backward", lookup, block.backward);
  AddVocabularyGradients("embedding", block.backward, block.sum_gradients);
  return block;
}

Block BlockBuilder::LeadingLayer() {
  if (config_.model.dense_layers == 0) return {};
  return OfLayer("dense_layer", DenseLayer(config_.model, config_.degrees), config_.OuterTokens(),
                 kOuterReplicas);
}

Block BlockBuilder::PipelinedLayer() {
  return OfLayer("layer", MainLayer(config_.model, config_.degrees), config_.MicrobatchTokens(),
                 kPipelinedReplicas);
}

Block BlockBuilder::Logits() {
  Block block;
  if (config_.model.vocab == 0) return block;
  const double tokens = config_.OuterTokens();
  transfers_.GatherWeights("logits.weights", InBf16(VocabularyWeights()), kWeightRoles,
                           block.forward);
  AddCompute("logits",
             compute_.Logits(tokens) + 2 * CostOfCollective(VocabularyWeights(), kWeightRoles),
             block.forward);
  AddTensorTraffic("logits", tokens, 1, 1, block.forward);
  if (!config_.model.tied_embeddings)
    AddVocabularyGradients("logits", block.forward, block.sum_gradients);
  return block;
}

Pass BlockBuilder::RemainingGradients() {
  const StoredWeights weights = WeightsPerDevice(config_);
  const bool pipelined = config_.degrees[kStage] > 1;
  Pass pass;
  transfers_.SumRemainder("gradient_sum",
                          InBf16(weights.pipelined + (pipelined ? 0 : weights.outer)),
                          kPipelinedReplicas, pass);
  if (pipelined)
    transfers_.SumRemainder("outer_gradient_sum", InBf16(weights.outer), kOuterReplicas, pass);
  return pass;
}

Pass BlockBuilder::Optimizer(Bytes state) {
  Pass pass;
  AddCompute("optimizer", compute_.Stream(2 * state), pass);
  return pass;
}

Block BlockBuilder::StageBoundary() {
  const Bytes size =
      InBf16(config_.MicrobatchTokens() * config_.model.hidden / config_.degrees[kTensor]);
  Block block;
  transfers_.ShiftStages("stage.forward", size, 1, block.forward);
  transfers_.ShiftStages("stage.backward", size, -1, block.backward);
  return block;
}

Pass BlockBuilder::InBubble(const std::string& name, const Pass& pass) {
  Pass idle;
  Seconds duration;
  for (const Task& task : pass) {
    if (task.lane == Lane::kCompute) {
      duration += graph_.ops()[task.op].duration;
    } else {
      idle.push_back(task);
    }
  }
  idle.push_back(
      {graph_.AddOp({.name = name, .work = Work::kBubble, .duration = duration}), Lane::kCompute});
  return idle;
}

Block BlockBuilder::OfLayer(const std::string& name, const Layer& layer, double tokens,
                            std::span<const Role> replicas) {
  Block block;
  AddLayerCompute(name, layer, tokens, block);

  // Attention and the feed-forward block each gather their input and reduce-scatter their output,
  // and do the reverse for gradients. What is recomputed needs its collective again.
  const auto again = [&](auto... results) { return (compute_.Recomputes(results) || ...) ? 1 : 0; };
  AddTensorTraffic(name + ".forward", tokens, 2, 2, block.forward);
  AddTensorTraffic(name + ".backward", tokens, 2 + again(kQuery, kKey, kValue) + again(kMlpGate),
                   2 + again(kAttentionOutput), block.backward);
  AddContextTraffic(name, layer, tokens, block);
  AddExpertTraffic(name, layer, tokens, block);

  // These come later, so that waiting is put down to the ops above where both are running.
  AddWeightTraffic(name, layer.Weights(false), kWeightRoles, block);
  AddWeightTraffic(name + ".experts", layer.Weights(true), kExpertWeightRoles, block);
  transfers_.SumGradients(name + ".gradient_sum", InBf16(layer.ShardedWeights(config_.degrees)),
                          replicas, block.sum_gradients);

  const Bytes offloaded = InBf16(tokens * layer.WidthOf(config_.remat, Fate::kOffloaded));
  transfers_.OverPcie(name + ".offload", Collective::kOffload, offloaded, block.forward);
  transfers_.OverPcie(name + ".reload", Collective::kReload, offloaded, block.backward);
  return block;
}

void BlockBuilder::AddLayerCompute(const std::string& name, const Layer& layer, double tokens,
                                   Block& block) {
  const Computation forward = compute_.Forward(layer, tokens);
  const Computation collective = CostOfCollective(layer.Weights(false), kWeightRoles) +
                                 CostOfCollective(layer.Weights(true), kExpertWeightRoles);
  AddCompute(name + ".forward", forward + collective, block.forward);
  AddCompute(name + ".forward.attention", compute_.AttentionForward(layer, tokens), block.forward);
  AddCompute(name + ".recompute", compute_.Recomputation(layer, tokens), block.backward);
  AddCompute(name + ".backward.attention", compute_.AttentionBackward(layer, tokens),
             block.backward);
  AddCompute(name + ".backward", 2 * (forward + collective), block.backward);
}

void BlockBuilder::AddWeightTraffic(const std::string& name, double weights,
                                    std::span<const Role> roles, Block& block) {
  transfers_.GatherWeights(name + ".weights", InBf16(weights), roles, block.forward);
  transfers_.GatherWeights(name + ".weights", InBf16(weights), roles, block.backward);
  transfers_.ScatterGradients(name + ".gradients", InBf16(weights), roles, block.backward);
}

// A pass's gathers go as one op, and so do its reduce-scatters.
void BlockBuilder::AddTensorTraffic(const std::string& name, double tokens, int gathers,
                                    int scatters, Pass& pass) {
  const Bytes stream = InBf16(tokens * config_.model.hidden);
  transfers_.OverTensor(name + ".gather", Collective::kAllGather, gathers * stream, pass);
  transfers_.OverTensor(name + ".scatter", Collective::kReduceScatter, scatters * stream, pass);
}

void BlockBuilder::AddContextTraffic(const std::string& name, const Layer& layer, double tokens,
                                     Block& block) {
  const Bytes size =
      InBf16(tokens * config_.degrees[kContext] * (layer.widths[kKey] + layer.widths[kValue]));
  for (Pass* pass : {&block.forward, &block.backward}) {
    transfers_.Exchange(name + ".keys_values", Collective::kAllGather, size, kContext,
                        Lane::kBefore, *pass);
  }
  transfers_.Exchange(name + ".keys_values.gradients", Collective::kReduceScatter, size, kContext,
                      Lane::kAfter, block.backward);
}

void BlockBuilder::AddExpertTraffic(const std::string& name, const Layer& layer, double tokens,
                                    Block& block) {
  const auto exchange = [&](const char* what, Lane lane, Pass& pass) {
    transfers_.Exchange(name + what, Collective::kAllToAll, InBf16(tokens * layer.dispatched_width),
                        kExpert, lane, pass);
  };
  exchange(".dispatch", Lane::kBefore, block.forward);
  exchange(".combine", Lane::kAfter, block.forward);
  if (compute_.Recomputes(kMlpGate)) exchange(".dispatch", Lane::kBefore, block.backward);
  if (compute_.Recomputes(kExpertOutput)) exchange(".combine", Lane::kBefore, block.backward);
  exchange(".combine.gradients", Lane::kBefore, block.backward);
  exchange(".dispatch.gradients", Lane::kAfter, block.backward);
}

void BlockBuilder::AddVocabularyGradients(const std::string& name, Pass& backward, Pass& sum) {
  const Bytes size = InBf16(VocabularyWeights());
  transfers_.ScatterGradients(name + ".gradients", size, kWeightRoles, backward);
  transfers_.SumGradients(name + ".gradient_sum", size / Ways(config_.degrees, kWeightRoles),
                          kOuterReplicas, sum);
}

void BlockBuilder::AddCompute(const std::string& name, Computation computation, Pass& pass) {
  if (computation.time == Seconds(0)) return;
  pass.push_back(
      {graph_.AddOp({.name = name, .duration = computation.time, .flops = computation.flops}),
       Lane::kCompute});
}

// Even when it is hidden, a collective takes HBM bandwidth from compute: each chip writes what it
// receives and reads what it sends on.
Computation BlockBuilder::CostOfCollective(double weights, std::span<const Role> roles) const {
  return compute_.Stream(2 * InBf16(weights) * (1 - 1 / Ways(config_.degrees, roles)));
}

double BlockBuilder::VocabularyWeights() const {
  return config_.model.hidden * config_.model.vocab / config_.degrees[kTensor];
}

}  // namespace slicesim
