#include "sim/model/dimensions.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"

namespace slicesim {
namespace {

using proto::Dimensions;

absl::Status BadDimension(absl::string_view name, absl::string_view cause, absl::string_view fix) {
  return BadKey(absl::StrCat("workload.train.dimensions.", name), cause, fix);
}

// For a key that is positive if it is given.
double GivenOr(double value, double otherwise) { return value > 0 ? value : otherwise; }

absl::Status CheckComplete(const Dimensions& given) {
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

absl::Status CheckAttention(const Dimensions& given) {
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

absl::Status CheckDepth(const Dimensions& given) {
  if (1.0 * given.layers() + given.mtp_layers() <= kMaxLayerRuns) return absl::OkStatus();
  return BadDimension(
      given.layers() > given.mtp_layers() ? "layers" : "mtp_layers",
      absl::StrCat("the model is past the limit of ", Count(kMaxLayerRuns, "layer")), "use fewer");
}

absl::Status CheckPattern(const Dimensions& given) {
  const auto has = [&](Dimensions::Attention kind) {
    return std::ranges::count(given.attention_pattern(), kind) > 0;
  };
  const bool local = has(Dimensions::ATTENTION_WINDOW) || has(Dimensions::ATTENTION_CHUNK);
  if (given.kv_lora_rank() > 0 && (local || has(Dimensions::ATTENTION_LINEAR))) {
    return BadDimension("attention_pattern", "latent attention is modelled only in global layers",
                        "remove attention_pattern, or kv_lora_rank");
  }
  if (local && !given.has_attention_span()) {
    return BadDimension("attention_pattern", "a window or a chunk has no size",
                        "give attention_span, in tokens");
  }
  if (!local && given.has_attention_span() && given.attention_pattern().empty()) {
    return BadDimension("attention_span", "attention_span is given, but every layer is global",
                        "give attention_pattern, such as [window] or [window, global]");
  }
  if (given.has_global_kv_heads() && given.heads() % given.global_kv_heads() != 0) {
    return BadDimension("global_kv_heads",
                        absl::StrCat(given.heads(), " heads cannot share ", given.global_kv_heads(),
                                     " global_kv_heads evenly"),
                        "make global_kv_heads divide heads");
  }
  if (given.kv_shared_layers() >= given.layers()) {
    return BadDimension("kv_shared_layers", "no layer is left to make keys and values",
                        "make kv_shared_layers less than layers");
  }
  return absl::OkStatus();
}

absl::Status CheckExperts(const Dimensions& given) {
  const double experts = GivenOr(given.experts(), 1);
  if (given.experts_per_token() > experts) {
    return BadDimension("experts_per_token",
                        absl::StrCat("experts_per_token is ", given.experts_per_token(),
                                     ", but the model has ", Count(experts, "expert")),
                        "lower experts_per_token, or raise experts");
  }
  if (experts == 1 && (given.has_expert_mlp_hidden() || given.shared_experts() > 0 ||
                       given.dense_layers() > 0 || given.expert_period() > 1)) {
    return BadDimension(
        "experts", "expert_mlp_hidden, shared_experts, dense_layers and expert_period need experts",
        "set experts to 2 or more, or remove them");
  }
  if (given.dense_layers() >= given.layers()) {
    return BadDimension("dense_layers",
                        absl::StrCat(Count(given.dense_layers(), "dense layer"), " of ",
                                     given.layers(), " leave none with experts"),
                        "make dense_layers less than layers");
  }
  return absl::OkStatus();
}

Attention LatentAttention(const Dimensions& given) {
  const double rope_dim = GivenOr(given.qk_rope_head_dim(), 64);
  return {.kind = AttentionKind::kLatent,
          .heads = 1.0 * given.heads(),
          .kv_heads = 1.0 * given.heads(),
          .key_dim = GivenOr(given.qk_nope_head_dim(), 128) + rope_dim,
          .value_dim = GivenOr(given.v_head_dim(), 128),
          .query_rank = 1.0 * given.q_lora_rank(),
          .kv_rank = 1.0 * given.kv_lora_rank(),
          .rope_dim = rope_dim};
}

Attention LinearAttention(const Dimensions::Linear& given) {
  return {.kind = AttentionKind::kLinear,
          .heads = GivenOr(given.value_heads(), 32),
          .kv_heads = GivenOr(given.key_heads(), 16),
          .key_dim = GivenOr(given.key_head_dim(), 128),
          .value_dim = GivenOr(given.value_head_dim(), 128),
          .convolution = GivenOr(given.convolution(), 4)};
}

bool BorrowsKeys(const Dimensions& given, int layer) {
  return layer >= given.layers() - given.kv_shared_layers();
}

Attention AttentionAt(const Dimensions& given, int layer) {
  if (given.kv_lora_rank() > 0) return LatentAttention(given);
  const int period = given.attention_pattern_size();
  const Dimensions::Attention kind =
      period == 0 ? Dimensions::ATTENTION_GLOBAL : given.attention_pattern(layer % period);
  if (kind == Dimensions::ATTENTION_LINEAR) return LinearAttention(given.linear());
  Attention attention{.heads = 1.0 * given.heads(),
                      .kv_heads = GivenOr(given.kv_heads(), given.heads()),
                      .key_dim = GivenOr(given.head_dim(), 1.0 * given.hidden() / given.heads()),
                      .gated = given.gated_attention(),
                      .borrows_keys = BorrowsKeys(given, layer),
                      .qk_norm = given.qk_norm()};
  if (kind == Dimensions::ATTENTION_GLOBAL) {
    attention.kv_heads = GivenOr(given.global_kv_heads(), attention.kv_heads);
    attention.key_dim = GivenOr(given.global_head_dim(), attention.key_dim);
    attention.keys_are_values = given.global_keys_are_values();
  } else {
    attention.kind =
        kind == Dimensions::ATTENTION_WINDOW ? AttentionKind::kWindow : AttentionKind::kChunk;
    attention.span = given.attention_span();
  }
  attention.value_dim = attention.key_dim;
  return attention;
}

FeedForward FeedForwardAt(const Dimensions& given, int layer) {
  const bool gated = !given.has_gated_mlp() || given.gated_mlp();
  if (given.experts() <= 1 || layer < given.dense_layers() ||
      (layer + 1) % std::max(1, given.expert_period()) != 0) {
    const int own_width = BorrowsKeys(given, layer) ? given.kv_shared_mlp_hidden() : 0;
    return {.width = GivenOr(own_width, given.mlp_hidden()), .gated = gated};
  }
  const double expert_width = GivenOr(given.expert_mlp_hidden(), given.mlp_hidden());
  return {.width = given.shared_experts() * GivenOr(given.shared_expert_mlp_hidden(), expert_width),
          .gated = gated,
          .experts = 1.0 * given.experts(),
          .experts_per_token = GivenOr(given.experts_per_token(), 1),
          .expert_width = expert_width};
}

}  // namespace

Dimensions Overridden(Dimensions shape, const Dimensions& changes) {
  if (!changes.attention_pattern().empty()) shape.clear_attention_pattern();  // Lists would join.
  shape.MergeFrom(changes);
  return shape;
}

absl::StatusOr<Model> ModelOf(const Dimensions& given) {
  for (const auto check : {CheckComplete, CheckDepth, CheckAttention, CheckPattern, CheckExperts})
    RETURN_IF_ERROR(check(given));
  Model model{.hidden = 1.0 * given.hidden(),
              .vocab = 1.0 * given.vocab(),
              .tied_embeddings = given.tied_embeddings(),
              .leading_layers = given.dense_layers(),
              .mtp_layers = given.mtp_layers(),
              .flops_ignore_span = given.model_flops_ignore_span()};
  for (int layer = 0; layer < given.layers(); ++layer) {
    const LayerSpec spec{.hidden = model.hidden,
                         .attention = AttentionAt(given, layer),
                         .feed_forward = FeedForwardAt(given, layer),
                         .post_norms = given.post_norms(),
                         .own_embedding = 1.0 * given.per_layer_embedding()};
    const auto same = std::ranges::find(model.specs, spec);
    model.layers.push_back(static_cast<int>(same - model.specs.begin()));
    if (same == model.specs.end()) model.specs.push_back(spec);
  }
  return model;
}

}  // namespace slicesim
