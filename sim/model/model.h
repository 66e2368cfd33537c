// A decoder-only transformer, as a list of layer specs.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/units.h"
#include "sim/model/layer_spec.h"

namespace slicesim {

struct Model {
  std::string name;  // Empty unless it is a preset as it stands.
  // Only its size was given. It has no vocabulary, norms or attention scores, and takes any mesh.
  bool assumed_shape = false;

  double hidden = 0;
  double vocab = 0;
  bool tied_embeddings = false;

  std::vector<LayerSpec> specs;  // Each differs from the others.
  std::vector<int> layers;       // The index of each layer's spec.
  int leading_layers = 0;        // The dense ones with which a model of experts starts.
  // Modules of multi-token prediction (DeepSeek-V3, arXiv 2412.19437). Each merges two streams by a
  // matrix, runs a layer like the last, and computes the logits again.
  int mtp_layers = 0;
  bool flops_ignore_span = false;  // Model FLOPs count windows and chunks as global attention.

  int depth() const { return static_cast<int>(layers.size()); }
  const LayerSpec& last_layer() const { return specs[layers.back()]; }
  // The routed experts of a layer that has any; otherwise 0.
  double experts() const;
  bool has_experts() const { return experts() > 0; }
  // The width of all that a token looks up: its embedding, and each layer's own.
  double LookupWidth() const;

  bool operator==(const Model&) const = default;
};

// Over the decoder's layers and those of multi-token prediction.
template <typename Measure>
double SumOverLayers(const Model& model, Measure measure) {
  double sum = model.mtp_layers * measure(model.last_layer());
  for (int spec = 0; spec < model.specs.size(); ++spec)
    sum += std::ranges::count(model.layers, spec) * measure(model.specs[spec]);
  return sum;
}

double CountParameters(const Model& model);
// Those that are in no matrix.
double CountVectorParameters(const Model& model);

// Forward and backward, as MaxText counts them.
Flops ModelFlopsPerToken(const Model& model, double sequence_length);

// "llama2-7b: 32 layers of width 4,096".
std::string Describe(const Model& model);

}  // namespace slicesim
