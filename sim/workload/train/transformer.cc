#include "sim/workload/train/transformer.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/embedded_file.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/spelling.h"
#include "base/yaml/proto_reader.h"
#include "sim/model/presets.h"

namespace slicesim {
namespace {

absl::Status BadDimension(absl::string_view name, absl::string_view cause, absl::string_view fix) {
  return BadKey(absl::StrCat("workload.train.dimensions.", name), cause, fix);
}

// GPT-3's family: 12 L E^2 parameters, with E about 128 L (Brown et al., arXiv 2005.14165, table
// 2.1). The feed-forward width takes up the rounding.
absl::StatusOr<Transformer> TypicalShape(double parameters, double layer_multiple) {
  constexpr double kHead = 128;
  constexpr double kFewest = 1e6;
  constexpr double kMost = 1e15;
  if (parameters < kFewest || parameters > kMost) {
    return BadKey(
        "workload.train.parameters",
        absl::StrCat("a model of ", Count(parameters, "parameter"), " has no typical shape"),
        "give a count from 1e6 to 1e15, such as 7e9, or give dimensions");
  }
  const double depth = std::cbrt(parameters / (12 * kHead * kHead));
  const double layers = std::max(1.0, std::round(depth / layer_multiple)) * layer_multiple;
  const double heads = std::sqrt(parameters / (12 * layers)) / kHead;
  const double hidden = (heads < 1 ? heads : std::round(heads)) * kHead;
  return Transformer{.assumed_shape = true,
                     .layers = static_cast<int>(std::min(layers, 1e9)),
                     .hidden = hidden,
                     .heads = hidden / kHead,
                     .kv_heads = hidden / kHead,
                     .head_dim = kHead,
                     .mlp_hidden = (parameters / layers - 4 * hidden * hidden) / (2 * hidden),
                     .gated_mlp = false};
}

absl::Status CheckComplete(const proto::Dimensions& given) {
  for (const auto& [name, present] : {std::pair("layers", given.has_layers()),
                                      {"hidden", given.has_hidden()},
                                      {"heads", given.has_heads()},
                                      {"mlp_hidden", given.has_mlp_hidden()},
                                      {"vocab", given.has_vocab()}}) {
    if (present) continue;
    return BadDimension(
        name, absl::StrCat("the model's dimensions lack ", name),
        "give layers, hidden, heads, mlp_hidden and vocab, or name a preset in model");
  }
  return absl::OkStatus();
}

absl::Status CheckAttention(const proto::Dimensions& given) {
  if (given.kv_lora_rank() > 0) {
    if (!given.has_kv_heads() && !given.has_head_dim()) return absl::OkStatus();
    return BadDimension("kv_lora_rank", "latent attention has no kv_heads or head_dim",
                        "remove them, and give qk_nope_head_dim, qk_rope_head_dim and v_head_dim");
  }
  if (given.q_lora_rank() > 0 || given.has_qk_nope_head_dim() || given.has_qk_rope_head_dim() ||
      given.has_v_head_dim()) {
    return BadDimension("kv_lora_rank", "the dimensions of latent attention need a kv_lora_rank",
                        "give kv_lora_rank, or remove them");
  }
  if (given.has_kv_heads() && given.heads() % given.kv_heads() != 0) {
    return BadDimension(
        "kv_heads",
        absl::StrCat(given.heads(), " heads cannot share ", given.kv_heads(), " kv_heads evenly"),
        "make kv_heads divide heads");
  }
  if (!given.has_head_dim() && given.hidden() % given.heads() != 0) {
    return BadDimension(
        "heads",
        absl::StrCat(given.heads(), " heads do not divide hidden, which is ", given.hidden()),
        "give head_dim");
  }
  return absl::OkStatus();
}

absl::Status CheckExperts(const Transformer& model, const proto::Dimensions& given) {
  if (model.experts_per_token > model.experts) {
    return BadDimension("experts_per_token",
                        absl::StrCat("experts_per_token is ", model.experts_per_token,
                                     ", but the model has ", Count(model.experts, "expert")),
                        "lower experts_per_token, or raise experts");
  }
  if (!model.has_experts() &&
      (given.has_expert_mlp_hidden() || model.shared_experts > 0 || model.dense_layers > 0)) {
    return BadDimension("experts",
                        "expert_mlp_hidden, shared_experts and dense_layers need experts",
                        "set experts to 2 or more, or remove them");
  }
  if (model.dense_layers >= model.layers) {
    return BadDimension("dense_layers",
                        absl::StrCat(Count(model.dense_layers, "dense layer"), " of ", model.layers,
                                     " leave none with experts"),
                        "make dense_layers less than layers");
  }
  return absl::OkStatus();
}

Transformer WithDefaults(const proto::Dimensions& given) {
  // Each of these is positive if it is given.
  const auto given_or = [](double value, double otherwise) {
    return value > 0 ? value : otherwise;
  };
  Transformer model;
  model.layers = given.layers();
  model.hidden = given.hidden();
  model.heads = given.heads();
  model.kv_heads = given_or(given.kv_heads(), model.heads);
  model.head_dim = given_or(given.head_dim(), model.hidden / model.heads);
  model.mlp_hidden = given.mlp_hidden();
  model.gated_mlp = !given.has_gated_mlp() || given.gated_mlp();
  model.vocab = given.vocab();
  model.tied_embeddings = given.tied_embeddings();
  model.experts = given_or(given.experts(), 1);
  model.experts_per_token = given_or(given.experts_per_token(), 1);
  model.expert_mlp_hidden = given_or(given.expert_mlp_hidden(), model.mlp_hidden);
  model.shared_experts = given.shared_experts();
  model.dense_layers = given.dense_layers();
  if (given.kv_lora_rank() > 0) {
    model.kv_heads = model.heads;
    model.latent = {.q_rank = static_cast<double>(given.q_lora_rank()),
                    .kv_rank = static_cast<double>(given.kv_lora_rank()),
                    .nope_dim = given_or(given.qk_nope_head_dim(), 128),
                    .rope_dim = given_or(given.qk_rope_head_dim(), 64),
                    .v_dim = given_or(given.v_head_dim(), 128)};
  }
  return model;
}

}  // namespace

absl::StatusOr<Transformer> ResolveTransformer(const proto::Train& spec, double layer_multiple) {
  const bool shaped = !spec.model().empty() || spec.has_dimensions();
  if (shaped == spec.has_parameters()) {
    return BadKey("workload.train.parameters",
                  shaped ? "parameters is given beside a model or its dimensions"
                         : "the training step has no model",
                  "give model (such as llama2-7b) or dimensions, or else parameters");
  }
  if (!shaped) return TypicalShape(spec.parameters(), layer_multiple);

  absl::StatusOr<proto::Dimensions> given =
      spec.model().empty() ? proto::Dimensions() : FindPreset(spec.model());
  if (!given.ok()) return Blame("workload.train.model", given.status());
  given->MergeFrom(spec.dimensions());
  RETURN_IF_ERROR(CheckComplete(*given));
  RETURN_IF_ERROR(CheckAttention(*given));
  Transformer model = WithDefaults(*given);
  RETURN_IF_ERROR(CheckExperts(model, *given));
  if (!spec.has_dimensions()) model.name = spec.model();
  return model;
}

std::string Describe(const Transformer& model) {
  const std::string shape =
      absl::StrCat(Count(model.layers, "layer"), " of width ", FormatNumber(model.hidden),
                   model.has_experts() ? ", " + Count(model.experts, "expert") : "");
  if (model.assumed_shape) return "assumed to have " + shape;
  return model.name.empty() ? shape : absl::StrCat(model.name, ": ", shape);
}

}  // namespace slicesim
