// The names are those of models/ and layers/nnx_decoders.py at commit e591f30c.
#include "sim/maxtext/module_paths.h"

#include "absl/strings/str_cat.h"
#include "sim/workload/train/lora.h"

namespace slicesim {
namespace {

// Gemma 2 holds a pair of layers in one module.
const char* HalfOfPair(const Family& family, const LayerSpec& layer) {
  if (!family.Has(kPairedLayers)) return "";
  return layer.attention.kind == AttentionKind::kWindow ? "_local" : "_global";
}

const char* AttentionModule(const Family& family, const Attention& attention) {
  if (family.Is("gpt_oss")) return "GptOssAttention";
  if (family.Is("olmo3") || attention.kind == AttentionKind::kLinear) return "attention";
  return family.Has(kDeltaNet) ? "attention/attention" : "self_attention";
}

// Of the dense block, or of the shared experts.
const char* FeedForwardModule(const Family& family, const LayerSpec& layer) {
  if (!layer.has_experts()) return "mlp";
  if (family.Has(kDeltaNet)) return "mlp/shared_expert";
  if (family.Is("llama4")) return "Llama4MoEBlock_0/shared_experts";
  return family.Is("gemma4") ? "mlp/moe_block/shared_experts" : "DeepSeekMoeBlock_0/shared_experts";
}

const char* AttentionProjection(MatrixRole role, const Attention& attention, bool fused) {
  const bool output = role == MatrixRole::kAttentionOutput;
  if (attention.kind == AttentionKind::kLinear) return output ? "out_proj" : "in_proj_qkvz";
  if (output) return "out";
  if (attention.kind != AttentionKind::kLatent) return fused ? "qkv_proj" : LoraTargetOf(role);
  if (role == MatrixRole::kQueryLatent) return "wq_a";
  if (role == MatrixRole::kQuery) return attention.query_rank > 0 ? "wq_b" : "query";
  return role == MatrixRole::kKeyValueLatent ? "wkv_a" : "wkv_b";
}

std::string ModuleOf(const Matrix& matrix, const Family& family, const LayerSpec& layer,
                     const proto::Train& train) {
  if (matrix.routed) return "";
  const bool inner = matrix.role == MatrixRole::kInner0 || matrix.role == MatrixRole::kInner1;
  if (inner || matrix.role == MatrixRole::kFeedForwardOutput) {
    const bool single = inner && (train.fused_mlp() || !layer.feed_forward.gated);
    return absl::StrCat(FeedForwardModule(family, layer), HalfOfPair(family, layer), "/",
                        single ? "wi" : LoraTargetOf(matrix.role));
  }
  return absl::StrCat(AttentionModule(family, layer.attention), HalfOfPair(family, layer), "/",
                      AttentionProjection(matrix.role, layer.attention, train.fused_qkv()));
}

// Gemma 3 and 4 scan whole rounds of their pattern, and then run the rest.
std::string ScannedGemmaPath(const Family& family, const Model& model, int layer) {
  const int place = layer % family.period;
  const bool left_over = layer - place + family.period > model.depth();
  const char* whole_rounds = family.Is("gemma3") ? "layers" : "scanned_blocks";
  return absl::StrCat("decoder/", left_over ? "layers_remainder" : whole_rounds, "/",
                      family.Is("gemma3")          ? absl::StrCat("layers_", place)
                      : place == family.period - 1 ? "global_layer"
                                                   : "local_layers");
}

}  // namespace

std::vector<PlacedMatrix> ProjectionsOf(const Family& family, const LayerSpec& layer,
                                        const proto::Train& train) {
  std::vector<PlacedMatrix> projections;
  for (const Matrix& matrix : MatricesOf(layer)) {
    if (LoraTargetOf(matrix.role) != nullptr)
      projections.push_back({matrix, ModuleOf(matrix, family, layer, train)});
  }
  return projections;
}

std::string LayerPath(const Family& family, const Model& model, int layer, int cycle) {
  const auto in_stack = [&](const char* stack, int place) {
    return absl::StrCat("decoder/", stack, cycle > 0 ? "" : absl::StrCat("_", place));
  };
  if (family.Has(kLeadingDenseLayers)) {
    return layer < model.leading_layers ? in_stack("dense_layers", layer)
                                        : in_stack("moe_layers", layer - model.leading_layers);
  }
  if (cycle > 0 && (family.Is("gemma3") || family.Is("gemma4")))
    return ScannedGemmaPath(family, model, layer);
  if (cycle > 0 && family.Has(kScannedInCycles))
    return absl::StrCat("decoder/layers/", family.Has(kDeltaNet) ? "layer_" : "layers_",
                        layer % cycle);
  return in_stack("layers", family.Has(kPairedLayers) ? layer / 2 : layer);
}

}  // namespace slicesim
