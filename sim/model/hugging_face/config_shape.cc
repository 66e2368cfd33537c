#include "sim/model/hugging_face/config_shape.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "sim/model/dimensions.h"
#include "sim/model/hugging_face/config_keys.h"

namespace slicesim {
namespace {

using proto::Dimensions;
using LayerKinds = std::vector<Dimensions::Attention>;

constexpr std::pair<absl::string_view, Dimensions::Attention> kLayerTypes[] = {
    {"full_attention", Dimensions::ATTENTION_GLOBAL},
    {"sliding_attention", Dimensions::ATTENTION_WINDOW},
    {"chunked_attention", Dimensions::ATTENTION_CHUNK},
    {"linear_attention", Dimensions::ATTENTION_LINEAR}};

// The first of the keys that has a value above 0.
int FirstOf(ConfigKeys& keys, std::initializer_list<absl::string_view> names) {
  for (const absl::string_view name : names) {
    if (const int value = keys.Integer(name); value > 0) return value;
  }
  return 0;
}

void ReadHeads(ConfigKeys& keys, Dimensions& shape) {
  shape.set_heads(keys.Positive("num_attention_heads"));
  if (keys.Find("num_key_value_heads") != nullptr)
    shape.set_kv_heads(keys.Positive("num_key_value_heads"));
  if (keys.Find("head_dim") != nullptr) shape.set_head_dim(keys.Positive("head_dim"));
  if (keys.FamilyReads("kv_lora_rank")) {
    shape.set_q_lora_rank(keys.Integer("q_lora_rank"));
    shape.set_kv_lora_rank(keys.Positive("kv_lora_rank"));
    shape.set_qk_nope_head_dim(keys.Positive("qk_nope_head_dim"));
    shape.set_qk_rope_head_dim(keys.Positive("qk_rope_head_dim"));
    shape.set_v_head_dim(keys.Positive("v_head_dim"));
  }
  if (keys.FamilyReads("linear_num_key_heads")) {
    Dimensions::Linear& linear = *shape.mutable_linear();
    linear.set_key_heads(keys.Positive("linear_num_key_heads"));
    linear.set_value_heads(keys.Positive("linear_num_value_heads"));
    linear.set_key_head_dim(keys.Positive("linear_key_head_dim"));
    linear.set_value_head_dim(keys.Positive("linear_value_head_dim"));
    linear.set_convolution(keys.Positive("linear_conv_kernel_dim"));
  }
}

LayerKinds ListedKinds(ConfigKeys& keys, const YamlNode& layer_types, int layers) {
  LayerKinds kinds;
  for (const YamlNode& type : layer_types.children) {
    const auto* known =
        std::ranges::find(kLayerTypes, type.text, [](const auto& named) { return named.first; });
    if (known == std::end(kLayerTypes)) {
      keys.Refuse("layer_types",
                  absl::StrCat("the layer type ", Quoted(type.text), " is not modelled"),
                  "use full_attention, sliding_attention, chunked_attention or linear_attention");
    } else {
      kinds.push_back(known->second);
    }
  }
  if (kinds.size() != layers) {
    keys.Refuse("layer_types",
                absl::StrCat("layer_types lists ", Count(kinds.size(), "layer"),
                             ", but num_hidden_layers is ", layers),
                "make them agree, or keep the file and set dimensions.layers in the scenario");
  }
  kinds.resize(layers);
  return kinds;
}

// Without `layer_types`: the family's pattern, in which other keys make some layers global.
LayerKinds ImpliedKinds(ConfigKeys& keys, const Dimensions& shape) {
  LayerKinds kinds(shape.layers(), Dimensions::ATTENTION_GLOBAL);
  if (shape.attention_pattern().empty()) return kinds;
  const int period = FirstOf(
      keys, {"sliding_window_pattern", "full_attention_interval", "no_rope_layer_interval"});
  const std::vector<int> rotary = keys.Integers("no_rope_layers");  // 1 stands for rotary.
  for (int layer = keys.Integer("max_window_layers"); layer < shape.layers(); ++layer) {
    const bool global =
        layer < rotary.size() ? rotary[layer] == 0 : period > 0 && (layer + 1) % period == 0;
    if (!global) kinds[layer] = shape.attention_pattern(layer % shape.attention_pattern_size());
  }
  return kinds;
}

void ReadPattern(ConfigKeys& keys, Dimensions& shape) {
  const YamlNode* listed = keys.Find("layer_types");
  LayerKinds kinds =
      listed != nullptr ? ListedKinds(keys, *listed, shape.layers()) : ImpliedKinds(keys, shape);
  if (keys.FamilyReads("global_head_dim")) kinds.back() = Dimensions::ATTENTION_GLOBAL;  // Gemma 4.
  const bool unused = keys.FamilyReads("use_sliding_window") && !keys.Flag("use_sliding_window");
  const int span = unused ? 0 : FirstOf(keys, {"sliding_window", "attention_chunk_size"});
  for (Dimensions::Attention& kind : kinds) {
    if (kind != Dimensions::ATTENTION_WINDOW && kind != Dimensions::ATTENTION_CHUNK) continue;
    if (span > 0) {
      shape.set_attention_span(span);
    } else {
      kind = Dimensions::ATTENTION_GLOBAL;
    }
  }
  auto period = kinds.begin() + 1;
  while (!std::equal(period, kinds.end(), kinds.begin())) ++period;
  kinds.erase(period, kinds.end());
  if (kinds == LayerKinds{Dimensions::ATTENTION_GLOBAL}) kinds.clear();
  shape.mutable_attention_pattern()->Assign(kinds.begin(), kinds.end());
}

// Gemma 4's. Newer files give them layer by layer, in `per_layer_config`.
void ReadGlobalHeads(ConfigKeys& keys, Dimensions& shape) {
  shape.set_global_keys_are_values(keys.Flag("attention_k_eq_v"));
  const YamlNode* layers = keys.Find("per_layer_config");
  if (layers == nullptr) {
    shape.set_global_head_dim(keys.Positive("global_head_dim"));
    if (const int heads = keys.Integer("num_global_key_value_heads");
        heads > 0 && shape.global_keys_are_values()) {
      shape.set_global_kv_heads(heads);
    }
    return;
  }
  for (const YamlNode& layer : layers->children) {
    for (const YamlNode& value : layer.children) {
      const YamlNode* first = layers->children[0].Find(value.key);
      if (first == nullptr || first->text != value.text) {
        keys.Refuse("per_layer_config", "global layers that differ in shape are not modelled",
                    "give them all the same " + Quoted(value.key));
      } else if (value.key == "head_dim") {
        shape.set_global_head_dim(std::max(1, keys.IntegerAt(value, "per_layer_config")));
      } else if (value.key == "num_key_value_heads") {
        shape.set_global_kv_heads(std::max(1, keys.IntegerAt(value, "per_layer_config")));
      }
    }
  }
}

void ReadGemma4(ConfigKeys& keys, Dimensions& shape) {
  ReadGlobalHeads(keys, shape);
  shape.set_per_layer_embedding(keys.Integer("hidden_size_per_layer_input"));
  shape.set_kv_shared_layers(keys.Integer("num_kv_shared_layers"));
  if (shape.kv_shared_layers() > 0 && keys.Flag("use_double_wide_mlp"))
    shape.set_kv_shared_mlp_hidden(2 * shape.mlp_hidden());
}

// Whether each layer has experts.
std::vector<bool> SparseLayers(ConfigKeys& keys, int layers) {
  if (keys.Integer("moe_layer_freq") > 1) {
    keys.Refuse("moe_layer_freq", "a moe_layer_freq above 1 is not modelled",
                "give the shape under dimensions, with expert_period");
  }
  const bool is_listed = keys.Find("moe_layers") != nullptr;
  const std::vector<int> listed = keys.Integers(is_listed ? "moe_layers" : "mlp_only_layers");
  const int step = std::max(1, FirstOf(keys, {"decoder_sparse_step", "interleave_moe_layer_step"}));
  std::vector<bool> sparse(layers);
  for (int layer = keys.Integer("first_k_dense_replace"); layer < layers; ++layer)
    sparse[layer] = !is_listed && (layer + 1) % step == 0;
  for (const int layer : listed) {
    if (layer < layers) sparse[layer] = is_listed;
  }
  return sparse;
}

// Finds the `dense_layers` and the `expert_period` that put experts in just those layers.
void PlaceExperts(ConfigKeys& keys, const std::vector<bool>& sparse, Dimensions& shape) {
  const auto first = std::find(sparse.begin(), sparse.end(), true);
  const auto second = std::find(first + 1, sparse.end(), true);
  const int depth = static_cast<int>(first - sparse.begin()) + 1;
  const int period = second == sparse.end() ? depth : static_cast<int>(second - first);
  if (depth > period) shape.set_dense_layers(depth - period);
  if (period > 1) shape.set_expert_period(period);
  for (int layer = 0; layer < sparse.size(); ++layer) {
    if (sparse[layer] == (layer >= shape.dense_layers() && (layer + 1) % period == 0)) continue;
    keys.Refuse(keys.FamilyReads("moe_layers") ? "moe_layers" : "mlp_only_layers",
                "experts are modelled only at even steps, after any dense layers at the start",
                "give the nearest shape under dimensions, with dense_layers and expert_period");
  }
}

void ReadExperts(ConfigKeys& keys, Dimensions& shape) {
  const bool beside_dense_block = keys.FamilyReads("enable_moe_block");  // Gemma 4.
  const int experts = FirstOf(keys, {"num_experts", "num_local_experts", "n_routed_experts"});
  const std::vector<bool> sparse = SparseLayers(keys, shape.layers());
  if (experts <= 1 || (beside_dense_block && !keys.Flag("enable_moe_block")) ||
      std::ranges::count(sparse, true) == 0) {
    shape.clear_shared_experts();
    return;
  }
  PlaceExperts(keys, sparse, shape);
  shape.set_experts(experts);
  shape.set_experts_per_token(
      keys.Positive(beside_dense_block ? "top_k_experts" : "num_experts_per_tok"));
  shape.set_expert_mlp_hidden(keys.Positive(
      keys.FamilyReads("moe_intermediate_size") ? "moe_intermediate_size" : "intermediate_size"));
  if (keys.FamilyReads("n_shared_experts"))
    shape.set_shared_experts(keys.Integer("n_shared_experts"));
  const int shared_width =
      beside_dense_block ? shape.mlp_hidden() : keys.Integer("shared_expert_intermediate_size");
  if (shared_width == 0) return;
  shape.set_shared_experts(1);
  if (shared_width != shape.expert_mlp_hidden()) shape.set_shared_expert_mlp_hidden(shared_width);
}

}  // namespace

absl::StatusOr<Dimensions> ShapeOfConfig(const YamlNode& root) {
  ASSIGN_OR_RETURN(ConfigKeys keys, ConfigKeys::Of(root));
  Dimensions shape = keys.FixedShape();
  shape.set_layers(keys.Positive("num_hidden_layers"));
  if (shape.layers() > kMaxLayerRuns) {
    keys.Refuse("num_hidden_layers",
                "num_hidden_layers is past the limit of " + Count(kMaxLayerRuns, "layer"),
                "use fewer");
    return keys.status();
  }
  shape.set_hidden(keys.Positive("hidden_size"));
  shape.set_mlp_hidden(keys.Positive(
      keys.FamilyReads("intermediate_size_mlp") ? "intermediate_size_mlp" : "intermediate_size"));
  shape.set_vocab(keys.Positive("vocab_size"));
  shape.set_tied_embeddings(keys.Flag("tie_word_embeddings"));
  ReadHeads(keys, shape);
  ReadPattern(keys, shape);
  if (keys.FamilyReads("global_head_dim")) ReadGemma4(keys, shape);
  ReadExperts(keys, shape);
  RETURN_IF_ERROR(keys.status());
  if (const absl::Status sound = ModelOf(shape).status(); !sound.ok())
    return AtPlace(root.Place(), sound);
  return shape;
}

}  // namespace slicesim
