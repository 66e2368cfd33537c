#include "sim/workload/train/layer.h"

#include <algorithm>

namespace slicesim {
namespace {

// Tensor parallelism splits the outputs of a block's first matrices, and then the inputs of its
// last (Shoeybi et al., arXiv 1909.08053). Between blocks it splits the residual stream.
class LayerBuilder {
 public:
  LayerBuilder(const Transformer& model, const Degrees& degrees)
      : model_(model), tensor_(degrees[kTensor]), expert_(degrees[kExpert]) {
    const double heads = model.heads / tensor_;
    layer_.widths[kLayerInput] = model.hidden / tensor_;
    layer_.heads = model.assumed_shape ? 0 : heads;
    if (model.latent) {
      AddLatentProjections(*model.latent, heads);
    } else {
      AddQkvProjections(heads);
    }
    layer_.widths[kAttentionResult] = heads * layer_.value_dim;
    AddClosing({kAttentionOutput, heads * layer_.value_dim, model.hidden});
  }

  Layer WithMlp() && {
    AddMlp(model_.mlp_hidden, {.result = kUnneeded});
    return std::move(layer_);
  }

  Layer WithExperts() && {
    layer_.dispatched_width = model_.experts_per_token * model_.hidden;
    Add({kUnnamed, model_.hidden, model_.experts / tensor_});
    AddMlp(model_.expert_mlp_hidden, {.result = kExpertOutput,
                                      .routed = true,
                                      .copies = model_.experts / expert_,
                                      .uses = model_.experts_per_token});
    if (model_.shared_experts > 0)
      AddMlp(model_.expert_mlp_hidden * model_.shared_experts, {.result = kUnneeded});
    return std::move(layer_);
  }

 private:
  void Add(const Projection& projection) {
    layer_.projections.push_back(projection);
    layer_.widths[projection.result] += projection.outputs * projection.uses;
  }

  // Its result is a partial sum, which is reduce-scattered before it is stored.
  void AddClosing(const Projection& projection) {
    layer_.projections.push_back(projection);
    if (projection.result == kUnneeded) return;
    layer_.widths[projection.result] += projection.outputs * projection.uses / tensor_;
  }

  void AddQkvProjections(double heads) {
    // With more devices than key heads, several devices hold the same one.
    const double kv_heads = model_.assumed_shape ? heads : std::max(1.0, model_.kv_heads / tensor_);
    layer_.query_dim = layer_.value_dim = model_.head_dim;
    Add({kQuery, model_.hidden, heads * model_.head_dim});
    for (const Activation result : {kKey, kValue}) {
      Add({.result = result,
           .inputs = model_.hidden,
           .outputs = kv_heads * model_.head_dim,
           .replicas = kv_heads * tensor_ / model_.kv_heads});
    }
  }

  void AddLatentProjections(const LatentAttention& latent, double heads) {
    layer_.query_dim = latent.nope_dim + latent.rope_dim;
    layer_.value_dim = latent.v_dim;
    if (latent.q_rank > 0) Add({kUnnamed, model_.hidden, latent.q_rank / tensor_});
    Add({kQuery, latent.q_rank > 0 ? latent.q_rank : model_.hidden, heads * layer_.query_dim});
    Add({kUnnamed, model_.hidden, (latent.kv_rank + latent.rope_dim) / tensor_});
    Add({kKey, latent.kv_rank, heads * latent.nope_dim});
    Add({kValue, latent.kv_rank, heads * latent.v_dim});
    layer_.widths[kKey] += heads * latent.rope_dim;
  }

  // `last` says what its last projection yields, and how all of them are routed.
  void AddMlp(double width, Projection last) {
    last.inputs = width / tensor_;
    last.outputs = model_.hidden;
    Add({kMlpGate, last.outputs, last.inputs, last.routed, last.copies, last.uses});
    if (model_.gated_mlp)
      Add({kMlpInner, last.outputs, last.inputs, last.routed, last.copies, last.uses});
    AddClosing(last);
  }

  const Transformer& model_;
  double tensor_;
  double expert_;
  Layer layer_;
};

template <typename Measure>
double SumOverLayers(const Transformer& model, Measure measure) {
  return model.dense_layers * measure(DenseLayer(model, kOneDevice)) +
         (model.layers - model.dense_layers) * measure(MainLayer(model, kOneDevice));
}

}  // namespace

double Layer::Weights(bool routed) const {
  double weights = 0;
  for (const Projection& matrix : projections) {
    if (matrix.routed == routed) weights += matrix.inputs * matrix.outputs * matrix.copies;
  }
  return weights;
}

double Layer::ShardedWeights(const Degrees& degrees) const {
  return Weights(false) / Ways(degrees, kWeightRoles) +
         Weights(true) / Ways(degrees, kExpertWeightRoles);
}

double Layer::UsedWeights() const {
  double weights = 0;
  for (const Projection& matrix : projections)
    weights += matrix.inputs * matrix.outputs * matrix.uses;
  return weights;
}

double Layer::WidthOf(const Remat& remat, Fate fate) const {
  double width = 0;
  for (int activation = 0; activation < kActivations; ++activation) {
    if (remat[activation] == fate) width += widths[activation];
  }
  return width;
}

Layer DenseLayer(const Transformer& model, const Degrees& degrees) {
  return LayerBuilder(model, degrees).WithMlp();
}

Layer MainLayer(const Transformer& model, const Degrees& degrees) {
  return model.has_experts() ? LayerBuilder(model, degrees).WithExperts()
                             : DenseLayer(model, degrees);
}

double CountNormScales(const Transformer& model) {
  const double latent = model.latent ? model.latent->q_rank + model.latent->kv_rank : 0;
  return model.assumed_shape ? 0 : model.layers * (2 * model.hidden + latent) + model.hidden;
}

double CountParameters(const Transformer& model) {
  return CountNormScales(model) + model.hidden * model.vocab * (model.tied_embeddings ? 1 : 2) +
         SumOverLayers(
             model, [](const Layer& layer) { return layer.Weights(false) + layer.Weights(true); });
}

// The backward pass costs twice the forward pass. Under the causal mask a token attends to half the
// sequence on average.
Flops ModelFlopsPerToken(const Transformer& model, double sequence_length) {
  const auto forward = [&](const Layer& layer) {
    return 2 * layer.UsedWeights() + layer.ScoreFlops(sequence_length / 2);
  };
  return 3 * Flops(SumOverLayers(model, forward) + 2 * model.hidden * model.vocab);
}

}  // namespace slicesim
