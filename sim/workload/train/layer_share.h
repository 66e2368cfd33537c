// One device's part of a decoder layer, once its weights are gathered.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/units.h"
#include "sim/graph/kernel.h"
#include "sim/workload/train/train_config.h"

namespace slicesim {

// Where in the step a layer runs.
enum class LayerPlace {
  kLeading,     // Ahead of the pipeline.
  kPipeline,    // All other layers of the decoder, even if there is only one stage.
  kPrediction,  // In a module of multi-token prediction, which MaxText does not rematerialise.
};

// The device's part of a matrix.
struct Projection {
  Matrix matrix;
  Activation result;
  double replicas = 1;  // Devices of a tensor group that do this same product.
  double rank = 0;      // Of its adapter, if it has one.
};

// How many rows each token takes up on its way through the routed experts.
struct ExpertRows {
  double sent = 0;      // Sorted by expert on the token's own device; none in a ring of experts.
  double received = 0;  // Room on the experts' device, where they are sorted again.
  double computed = 0;

  // What the experts' inputs and outputs have room for.
  double buffered() const { return received > 0 ? received : sent; }
};

// Counts of parameters.
struct Weights {
  double all = 0;
  double trained = 0;

  Weights operator+(Weights other) const { return {all + other.all, trained + other.trained}; }
  Weights operator*(double times) const { return {all * times, trained * times}; }
  Weights operator/(double ways) const { return {all / ways, trained / ways}; }
};

struct LayerShare {
  LayerSpec spec;
  LayerPlace place;
  double tokens = 0;    // That go through it at once.
  Attention attention;  // With the device's heads.
  std::vector<Projection> projections;
  ExpertRows expert_rows;
  Weights dense_weights;
  Weights expert_weights;
  double adapter_weights = 0;                 // They are small, and not sharded.
  std::array<double, kActivations> widths{};  // Elements for each token.
  Fates fates;

  bool Recomputes(Activation activation) const {
    return widths[activation] > 0 && fates[activation] == Fate::kRecomputed;
  }
  // The keys and values that attention reads, whichever layer made them.
  double KeyValueWidth() const {
    return attention.kv_heads * (attention.key_dim + attention.value_dim);
  }
  Bytes ActivationBytes(Fate fate) const;
  // What the device stores of its weights between uses.
  Weights Stored(const Degrees& degrees) const;
};

LayerShare ShareOf(const LayerSpec& spec, LayerPlace place, const TrainConfig& config);

Naming NamingOf(const LayerSpec& spec, const TrainConfig& config);

// The device's part of the embedding table, and of the logits' matrix, once they are gathered.
Weights EmbeddingWeights(const TrainConfig& config);
Weights LogitsWeights(const TrainConfig& config);

// Of a layer's weight, as FSDP gathers it. With fixed scales it can be rounded before it travels.
double GatheredBytesPerWeight(const TrainConfig& config);

}  // namespace slicesim
