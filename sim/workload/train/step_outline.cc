#include "sim/workload/train/step_outline.h"

#include <algorithm>
#include <span>

#include <ranges>

namespace slicesim {
namespace {

// Returns the index of each layer's share, adding those that the outline lacks.
std::vector<int> AddLayers(std::span<const int> specs, LayerPlace place, const TrainConfig& config,
                           StepOutline& outline) {
  std::vector<int> by_spec(config.model.specs.size(), -1);
  std::vector<int> indices;
  indices.reserve(specs.size());
  const bool pipelined = place == LayerPlace::kPipeline;
  Weights& stored = pipelined ? outline.pipelined : outline.outer;
  for (const int spec : specs) {
    if (by_spec[spec] < 0) {
      by_spec[spec] = static_cast<int>(outline.layers.size());
      outline.layers.push_back(ShareOf(config.model.specs[spec], place, config));
      const double copies =
          std::ranges::count(specs, spec) * (pipelined ? config.pipeline_repeats : 1);
      stored = stored + outline.layers.back().Stored(config.degrees) * copies;
    }
    indices.push_back(by_spec[spec]);
  }
  return indices;
}

// In a tick, every stage runs its layers on one microbatch and hands the result on. The last
// stages - 1 ticks drain the pipeline.
void AddForwardTicks(const std::vector<int>& layers, const TrainConfig& config,
                     std::vector<Turn>& turns) {
  const int busy_ticks = config.microbatches * config.pipeline_repeats;
  for (int tick = 0; tick < busy_ticks + config.degrees[kStage] - 1; ++tick) {
    const int repeat = tick / config.microbatches;
    int number =
        config.model.leading_layers + repeat * config.degrees[kStage] * config.LayersPerTick();
    for (const int layer : layers) {
      turns.push_back({.kind = TurnKind::kForward,
                       .layer = layer,
                       .number = tick < busy_ticks ? number++ : -1,
                       .idle = tick >= busy_ticks,
                       .finishes = tick < config.pipeline_repeats});
    }
    turns.back().hands_on = true;
  }
}

// The backward pass is the forward pass in reverse, and hands on at the other end of each tick.
void AddBackward(const std::vector<Turn>& forward, const TrainConfig& config,
                 StepOutline& outline) {
  int run_in_pipeline = 0;
  for (const Turn& turn : std::views::reverse(forward)) {
    if (turn.kind != TurnKind::kForward) continue;
    const bool pipelined = outline.layers[turn.layer].place == LayerPlace::kPipeline;
    Turn& backward = outline.turns.emplace_back(turn);
    backward.kind = TurnKind::kBackward;
    backward.hands_on = pipelined && ++run_in_pipeline % config.LayersPerTick() == 0;
  }
}

}  // namespace

StepOutline OutlineOf(const TrainConfig& config) {
  const Model& model = config.model;
  const std::span<const int> specs = model.layers;
  StepOutline outline;
  outline.outer =
      (EmbeddingWeights(config) + (model.tied_embeddings ? Weights() : LogitsWeights(config))) /
      Ways(config.degrees, kWeightRoles);

  std::vector<Turn> forward = {{TurnKind::kEmbedding}};
  const auto add_layer = [&](int layer, int number) {
    forward.push_back(
        {.kind = TurnKind::kForward, .layer = layer, .number = number, .finishes = true});
  };
  int number = 0;
  for (const int layer :
       AddLayers(specs.first(model.leading_layers), LayerPlace::kLeading, config, outline))
    add_layer(layer, number++);
  AddForwardTicks(AddLayers(specs.subspan(model.leading_layers, config.LayersPerTick()),
                            LayerPlace::kPipeline, config, outline),
                  config, forward);
  forward.push_back({.kind = TurnKind::kLogits, .finishes = true});
  number = static_cast<int>(specs.size());
  for (const int layer : AddLayers(std::vector(model.mtp_layers, specs.back()),
                                   LayerPlace::kPrediction, config, outline)) {
    add_layer(layer, number++);
    forward.push_back({TurnKind::kPredictedLogits});
  }

  outline.turns = forward;
  AddBackward(forward, config, outline);
  outline.turns.push_back({.kind = TurnKind::kEmbeddingBackward, .finishes = true});
  return outline;
}

}  // namespace slicesim
