#include "sim/model/model.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/format.h"

namespace slicesim {

double Model::experts() const {
  double most = 0;
  for (const LayerSpec& spec : specs) most = std::max(most, spec.feed_forward.experts);
  return most;
}

double Model::LookupWidth() const { return hidden + depth() * last_layer().own_embedding; }

double CountParameters(const Model& model) {
  const double layers = SumOverLayers(model, [](const LayerSpec& layer) {
    double weights = 0;
    for (const Matrix& matrix : MatricesOf(layer)) weights += matrix.weights();
    return weights;
  });
  const double merges = model.mtp_layers * 2 * model.hidden * model.hidden;
  const double logits = model.tied_embeddings ? 0 : model.hidden * model.vocab;
  return model.vocab * model.LookupWidth() + layers + merges + logits +
         CountVectorParameters(model);
}

// A norm precedes the logits, and two precede each merge.
double CountVectorParameters(const Model& model) {
  if (model.assumed_shape) return 0;
  return SumOverLayers(model, VectorParameters) + (1 + 2 * model.mtp_layers) * model.hidden;
}

// The backward pass costs twice the forward pass. MaxText leaves out the gate of softmax attention,
// and of multi-token prediction all but the layers.
Flops ModelFlopsPerToken(const Model& model, double sequence_length) {
  const double layers = SumOverLayers(model, [&](const LayerSpec& layer) {
    Attention counted = layer.attention;
    if (model.flops_ignore_span) counted.span = sequence_length;
    double flops = model.assumed_shape ? 0 : AttentionFlops(counted, sequence_length);
    for (const Matrix& matrix : MatricesOf(layer)) {
      if (matrix.role == MatrixRole::kAttentionGate && layer.attention.gated) continue;
      flops += 2 * matrix.inputs * matrix.outputs * matrix.uses;
    }
    return flops;
  });
  return 3 * Flops(layers + 2 * model.hidden * model.vocab);
}

std::string Describe(const Model& model) {
  const std::string shape =
      absl::StrCat(Count(model.depth(), "layer"), " of width ", FormatNumber(model.hidden),
                   model.has_experts() ? ", " + Count(model.experts(), "expert") : "");
  if (model.assumed_shape) return "assumed to have " + shape;
  return model.name.empty() ? shape : absl::StrCat(model.name, ": ", shape);
}

}  // namespace slicesim
