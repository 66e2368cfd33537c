#include "sim/maxtext/families.h"

#include <algorithm>

namespace slicesim {
namespace {

using Shape = proto::Dimensions;

constexpr unsigned kRouted = kHasExperts | kOnlyExperts;
constexpr unsigned kGemma3 = kWindows | kPostNorms | kAlwaysQkNorm;
constexpr unsigned kGemma4 = kGemma3 | kOwnGlobalHeads;
constexpr unsigned kQwen3Next =
    kRouted | kSharedExperts | kDeltaNet | kAlwaysQkNorm | kScannedInCycles;

// From src/maxtext/models/ at commit e591f30c.
constexpr Family kFamilies[] = {
    {"llama2"},
    {"qwen3", kOptionalQkNorm},
    {"mixtral", kRouted},
    {"qwen3_moe", kRouted | kOptionalQkNorm},
    {"deepseek", kRouted | kSharedExperts | kLeadingDenseLayers | kLatentHeads, "deepseek3-671b"},
    {"gpt_oss", kRouted | kWindows | kScannedInCycles, "gpt-oss-20b", 2},
    {"gemma2", kWindows | kPostNorms | kPairedLayers, "gemma2-2b", 2},
    {"gemma3", kGemma3, "gemma3-4b", 6},
    {"gemma4", kGemma4 | kHasExperts | kSharedExperts | kDenseWidthIsShared, "gemma4-31b", 6},
    {"gemma4_small", kGemma4 | kSharedKv, "gemma4-e4b", 6},
    {"gemma4_small", kGemma4 | kSharedKv, "gemma4-e2b", 5},
    {"olmo3", kWindows | kOptionalQkNorm | kCountedAsGlobal | kScannedInCycles, "olmo3-7b", 4},
    // Its norm of queries and keys has no weights.
    {"llama4", kRouted | kSharedExperts | kInterleavedExperts | kChunks | kScannedInCycles,
     "llama4-17b-16e", 0, "nope_layer_interval"},
    {"qwen3_next", kQwen3Next, "qwen3-next-80b-a3b", 0, kCycleKey},
    {"qwen3_5", kQwen3Next, "qwen3.5-35b-a3b", 0, kCycleKey},
    {"envy", kRouted | kInterleavedExperts | kOptionalQkNorm | kScannedInCycles},
    {"qwen2", kOptionalQkNorm},
    {"mistral"},
    {"gemma"},
    {"gpt3"},
    {"default"},
};

// No model has a longer pattern, and a mistyped one must not fill the memory.
constexpr int kLongestPattern = 4096;

void PlainHeads(Shape& shape) {
  if (shape.kv_lora_rank() > 0) {
    shape.clear_kv_heads();
    shape.clear_head_dim();
    shape.set_q_lora_rank(shape.q_lora_rank());
    if (!shape.has_qk_nope_head_dim()) shape.set_qk_nope_head_dim(128);
    if (!shape.has_qk_rope_head_dim()) shape.set_qk_rope_head_dim(64);
    if (!shape.has_v_head_dim()) shape.set_v_head_dim(128);
    return;
  }
  shape.clear_q_lora_rank();
  shape.clear_kv_lora_rank();
  shape.clear_qk_nope_head_dim();
  shape.clear_qk_rope_head_dim();
  shape.clear_v_head_dim();
  if (!shape.has_kv_heads()) shape.set_kv_heads(shape.heads());
  if (!shape.has_head_dim()) shape.set_head_dim(shape.hidden() / std::max(1, shape.heads()));
  if (shape.global_head_dim() == shape.head_dim()) shape.clear_global_head_dim();
  if (shape.global_kv_heads() == shape.kv_heads()) shape.clear_global_kv_heads();
}

void PlainExperts(Shape& shape) {
  if (shape.experts() <= 1) {
    shape.clear_experts();
    shape.clear_experts_per_token();
    shape.clear_expert_mlp_hidden();
    shape.clear_shared_experts();
    shape.clear_dense_layers();
    shape.clear_expert_period();
  } else {
    shape.set_experts_per_token(std::max(1, shape.experts_per_token()));
    if (!shape.has_expert_mlp_hidden()) shape.set_expert_mlp_hidden(shape.mlp_hidden());
    if (shape.expert_period() == 1) shape.clear_expert_period();
    if (shape.dense_layers() == 0) shape.clear_dense_layers();
    if (!shape.has_dense_layers() && !shape.has_expert_period())
      shape.set_mlp_hidden(shape.expert_mlp_hidden());
  }
  if (shape.shared_experts() == 0) shape.clear_shared_experts();
  if (!shape.has_shared_experts() || shape.shared_expert_mlp_hidden() == shape.expert_mlp_hidden())
    shape.clear_shared_expert_mlp_hidden();
}

// Cuts the pattern to the shortest that gives the same layers.
void PlainPattern(Shape& shape) {
  auto& pattern = *shape.mutable_attention_pattern();
  const int given = pattern.size();
  const int compared = std::min(shape.layers(), 2 * given);
  const auto repeats_after = [&](int period) {
    for (int layer = period; layer < compared; ++layer) {
      if (pattern[layer % given] != pattern[layer % period]) return false;
    }
    return true;
  };
  int period = std::min(1, given);
  while (period < given && !repeats_after(period)) ++period;
  pattern.Truncate(period);
  const auto has = [&](Shape::Attention kind) { return std::ranges::count(pattern, kind) > 0; };
  if (period == 1 && has(Shape::ATTENTION_GLOBAL)) pattern.Clear();
  if (!has(Shape::ATTENTION_WINDOW) && !has(Shape::ATTENTION_CHUNK)) shape.clear_attention_span();
  if (!has(Shape::ATTENTION_LINEAR)) return shape.clear_linear();
  Shape::Linear linear;
  linear.set_key_heads(16);
  linear.set_value_heads(32);
  linear.set_key_head_dim(128);
  linear.set_value_head_dim(128);
  linear.set_convolution(4);
  linear.MergeFrom(shape.linear());
  *shape.mutable_linear() = linear;
}

}  // namespace

std::span<const Family> Families() { return kFamilies; }

const Family* FindFamily(absl::string_view block, absl::string_view model_name) {
  const Family* found = nullptr;
  for (const Family& family : kFamilies) {
    if (family.block == block && (found == nullptr || family.model == model_name)) found = &family;
  }
  return found;
}

Shape PlainShape(Shape shape) {
  shape.set_gated_mlp(!shape.has_gated_mlp() || shape.gated_mlp());
  shape.set_tied_embeddings(shape.tied_embeddings());
  PlainHeads(shape);
  PlainExperts(shape);
  PlainPattern(shape);
  if (shape.mtp_layers() == 0) shape.clear_mtp_layers();
  if (shape.per_layer_embedding() == 0) shape.clear_per_layer_embedding();
  if (shape.kv_shared_layers() == 0) shape.clear_kv_shared_layers();
  if (!shape.has_kv_shared_layers() || shape.kv_shared_mlp_hidden() == shape.mlp_hidden())
    shape.clear_kv_shared_mlp_hidden();
  if (!shape.global_keys_are_values()) shape.clear_global_keys_are_values();
  if (!shape.gated_attention()) shape.clear_gated_attention();
  if (!shape.post_norms()) shape.clear_post_norms();
  if (!shape.model_flops_ignore_span() || !shape.has_attention_span())
    shape.clear_model_flops_ignore_span();
  if (!shape.qk_norm()) shape.clear_qk_norm();
  return shape;
}

bool SameShape(const Shape& a, const Shape& b) {
  return a.SerializeAsString() == b.SerializeAsString();
}

void ImposeFamily(const Family& family, int period, Shape& shape) {
  if (family.Has(kAlwaysQkNorm)) shape.set_qk_norm(true);
  if (family.Has(kCountedAsGlobal)) shape.set_model_flops_ignore_span(true);
  if (family.Has(kDeltaNet)) shape.set_gated_attention(true);
  const Shape::Attention local = family.Has(kWindows)    ? Shape::ATTENTION_WINDOW
                                 : family.Has(kChunks)   ? Shape::ATTENTION_CHUNK
                                 : family.Has(kDeltaNet) ? Shape::ATTENTION_LINEAR
                                                         : Shape::ATTENTION_GLOBAL;
  auto& pattern = *shape.mutable_attention_pattern();
  pattern.Resize(std::clamp(period, 1, kLongestPattern), local);
  if (period == pattern.size()) pattern[period - 1] = Shape::ATTENTION_GLOBAL;
}

int PeriodOf(const Family& family, const Shape& shape) {
  if (family.period_key == nullptr) return family.period;
  const auto& pattern = shape.attention_pattern();
  if (pattern.empty()) return 1;
  return *pattern.rbegin() == Shape::ATTENTION_GLOBAL ? pattern.size() : shape.layers() + 1;
}

}  // namespace slicesim
