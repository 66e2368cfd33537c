// One device's part of a decoder layer, once its weights are gathered.
#pragma once

#include <array>
#include <vector>

#include "base/units.h"
#include "sim/workload/train/parallelism.h"
#include "sim/workload/train/remat.h"
#include "sim/workload/train/transformer.h"

namespace slicesim {

// Activations, gathered weights and gradients all travel and wait in bf16.
constexpr Bytes InBf16(double elements) { return Bytes(2 * elements); }

// A weight matrix, and the multiplication by it.
struct Projection {
  Activation result;
  double inputs;
  double outputs;
  bool routed = false;
  double copies = 1;    // Routed experts on the device.
  double uses = 1;      // Per token.
  double replicas = 1;  // Devices of a tensor group that do this same multiplication.
};

// Widths are elements per token.
struct Layer {
  std::vector<Projection> projections;
  std::array<double, kActivations> widths{};
  double heads = 0;  // 0 where attention scores are left out.
  double query_dim = 0;
  double value_dim = 0;
  double dispatched_width = 0;  // What a token sends to its experts.

  double Weights(bool routed) const;
  // What the device stores of them between uses.
  double ShardedWeights(const Degrees& degrees) const;
  // The weights by which one token is multiplied.
  double UsedWeights() const;
  // Forward, for one token that attends to `keys` keys.
  double ScoreFlops(double keys) const { return 2 * keys * heads * (query_dim + value_dim); }
  double WidthOf(const Remat& remat, Fate fate) const;
};

Layer DenseLayer(const Transformer& model, const Degrees& degrees);

// The kind of which every layer after the model's `dense_layers` is.
Layer MainLayer(const Transformer& model, const Degrees& degrees);

// Of the whole model.
double CountNormScales(const Transformer& model);
double CountParameters(const Transformer& model);

// Forward and backward, as MaxText counts them.
Flops ModelFlopsPerToken(const Transformer& model, double sequence_length);

}  // namespace slicesim
