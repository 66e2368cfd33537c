#include "sim/workload/train/step_buffers.h"

#include <algorithm>

namespace slicesim {
namespace {

using enum MemoryPart;

// What a layer needs during its backward pass, besides what it kept. Its forward pass needs less.
struct WorkingSet {
  Bytes activations;
  Bytes gathered_activations;
  Bytes gathered_weights;
};

// All the layer's values are at hand, with the gradient of the widest. Routed experts add the
// gradients of their output and, once for each first matrix, of their input; and the rows as they
// are on the tokens' side of the sort, with their gradient.
Bytes WorkingActivations(const LayerShare& layer, const TrainConfig& config) {
  const auto& widths = layer.widths;
  const ExpertRows& rows = layer.expert_rows;
  const double hidden = layer.spec.hidden;
  const double widest = std::max({widths[kQuery], widths[kDenseInner0], widths[kExpertInner0]});
  const double routed = (layer.spec.feed_forward.gated ? 3 : 2) * rows.buffered() * hidden +
                        (rows.received > 0 ? 2 : 1) * rows.sent * hidden / config.degrees[kTensor];
  // Dense routing has a mask with a column for each place in the experts, and weights like it.
  const double masks = config.routing.capacity_factor ? 2 * rows.sent * config.sequence_length : 0;
  // The next layer's offloaded values arrive meanwhile.
  return layer.ActivationBytes(Fate::kRecomputed) + 2 * layer.ActivationBytes(Fate::kOffloaded) +
         InBf16(layer.tokens * (widest + routed + masks));
}

// Each of these is there with its gradient.
Bytes GatheredActivations(const LayerShare& layer, const TrainConfig& config) {
  const Degrees& degrees = config.degrees;
  const double keys_values = layer.KeyValueWidth();
  double width = degrees[kTensor] > 1 ? layer.spec.hidden : 0;
  if (degrees[kContext] > 1)
    width += config.ulysses ? layer.widths[kQuery] + keys_values : degrees[kContext] * keys_values;
  if (layer.spec.has_experts() && layer.expert_rows.sent == 0)
    width += degrees[kExpert] * layer.spec.hidden;
  return 2 * InBf16(layer.tokens * width);
}

// XLA moves weights a matrix at a time, and a matrix's gradient takes its place once it has been
// used. So beside one layer's weights there is one more matrix, arriving or leaving.
Bytes GatheredWeights(const LayerShare& layer, const TrainConfig& config) {
  double weights = 0;
  double largest = 0;
  for (const Projection& projection : layer.projections) {
    const Matrix& matrix = projection.matrix;
    const double ways = matrix.routed ? Ways(config.degrees, kExpertWeightRoles)
                                      : Ways(config.degrees, kWeightRoles);
    if (ways == 1) continue;
    weights += matrix.weights();
    largest = std::max(largest, matrix.weights());
  }
  return Bytes(weights * GatheredBytesPerWeight(config)) + InBf16(largest);
}

bool RunsAlike(const Turn& a, const Turn& b) {
  return a.kind == b.kind && a.layer == b.layer && a.idle == b.idle;
}

void AddWorkingSet(const WorkingSet& set, int first, int last, std::vector<Buffer>& buffers) {
  buffers.push_back({kWorkingActivations, set.activations, first, last});
  buffers.push_back({kGatheredActivations, set.gathered_activations, first, last});
  buffers.push_back({kGatheredWeights, set.gathered_weights, first, last});
}

// The logits' gradient takes their place. That of every head stays until the gradient of their
// shared matrix is formed.
void AddLogits(const TrainConfig& config, int first, int last, std::vector<Buffer>& buffers) {
  const double tensor = config.degrees[kTensor];
  const double tokens = config.OuterTokens();
  if (config.model.vocab == 0) return;
  buffers.push_back(
      {kLogits, InBf16(tokens / config.vocab_tiles * config.model.vocab / tensor), first, last});
  buffers.push_back({tensor > 1 ? kGatheredActivations : kWorkingActivations,
                     2 * InBf16(tokens * config.model.hidden), first, first});
}

void AddState(const TrainConfig& config, const StepOutline& outline, std::vector<Buffer>& buffers) {
  const TrainingState state = StateOf(config, outline);
  const int update = static_cast<int>(outline.turns.size());
  buffers.push_back({kWeights, state.weights, 0, update});
  buffers.push_back({kGradients, state.gradients, 0, update});
  // The backward pass writes gradients in the weights' type, and they are narrowed only after it.
  const double widening = config.state.weight / config.state.gradient - 1;
  buffers.push_back({kGradients, state.gradients * widening, 0, update - 1});
  // Each accumulation step's gradients are added to a sum of their own.
  if (config.accumulation_steps > 1)
    buffers.push_back({kGradients, state.gradients, 0, update - 1});
  buffers.push_back(
      {kOptimizerState, state.optimizer, config.offloads_optimizer ? update : 0, update});
}

// The turn in which the last module of multi-token prediction ends, or else that of the logits.
int EndOfHeads(const TrainConfig& config, const StepOutline& outline) {
  const auto logits = std::ranges::find(outline.turns, TurnKind::kLogits, &Turn::kind);
  return static_cast<int>(logits - outline.turns.begin()) + 3 * config.model.mtp_layers;
}

}  // namespace

TrainingState StateOf(const TrainConfig& config, const StepOutline& outline) {
  const Degrees& degrees = config.degrees;
  const double vectors = CountVectorParameters(config.model) / degrees[kTensor] / degrees[kStage] /
                         Ways(degrees, kWeightRoles);
  const Weights stored =
      outline.pipelined + outline.outer + Weights{vectors, config.lora ? 0 : vectors};
  const Bytes frozen = InBf16(stored.all - stored.trained);
  // MaxText accumulates whole gradients, even where it shards the optimizer.
  const double ways = config.shards_optimizer ? degrees[kData] : 1;
  const double gradient_ways = config.accumulation_steps > 1 ? 1 : ways;
  return {.weights = frozen + Bytes(stored.trained * config.state.weight),
          .gradients = Bytes(stored.trained * config.state.gradient / gradient_ways),
          .optimizer = Bytes(stored.trained * config.state.optimizer / ways),
          .updated = Bytes(stored.trained * (config.state.weight + config.state.optimizer) / ways)};
}

std::vector<Buffer> BuffersOf(const TrainConfig& config, const StepOutline& outline) {
  std::vector<WorkingSet> working;
  std::vector<Bytes> kept;
  for (const LayerShare& layer : outline.layers) {
    working.push_back({WorkingActivations(layer, config), GatheredActivations(layer, config),
                       GatheredWeights(layer, config)});
    kept.push_back(layer.ActivationBytes(Fate::kKept));
  }
  const auto gathered = [&](Weights weights) {
    return InBf16(Ways(config.degrees, kWeightRoles) > 1 ? weights.all + weights.trained : 0);
  };
  const int end_of_heads = EndOfHeads(config, outline);

  std::vector<Buffer> buffers;
  buffers.reserve(outline.turns.size() + 8);
  AddState(config, outline, buffers);
  std::vector<int> forward_turns;  // Whose backward pass is still to come.
  int first_alike = 0;             // Of the backward turns in a row that share one working set.
  for (int now = 0; now < outline.turns.size(); ++now) {
    const Turn& turn = outline.turns[now];
    if (turn.idle) continue;
    switch (turn.kind) {
      case TurnKind::kEmbedding:
        break;
      case TurnKind::kForward:
        forward_turns.push_back(now);
        break;
      case TurnKind::kLogits:
        buffers.push_back({kGatheredWeights, gathered(LogitsWeights(config)), now, end_of_heads});
        [[fallthrough]];
      case TurnKind::kPredictedLogits:
        AddLogits(config, now, end_of_heads, buffers);
        break;
      case TurnKind::kBackward:
        buffers.emplace_back(kKeptActivations, kept[turn.layer], forward_turns.back(), now);
        forward_turns.pop_back();
        if (!RunsAlike(outline.turns[now - 1], turn)) first_alike = now;
        if (!RunsAlike(turn, outline.turns[now + 1]))
          AddWorkingSet(working[turn.layer], first_alike, now, buffers);
        break;
      case TurnKind::kEmbeddingBackward:
        buffers.push_back({kGatheredWeights, gathered(EmbeddingWeights(config)) / 2, now, now});
        break;
    }
  }
  return buffers;
}

}  // namespace slicesim
