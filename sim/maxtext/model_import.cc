#include "sim/maxtext/model_import.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/spelling.h"
#include "base/yaml/proto_writer.h"
#include "sim/model/presets.h"
#include "sim/model/resolve_model.h"

namespace slicesim {
namespace {

// Those whose layers are plain attention and a feed-forward block, with or without experts.
constexpr const char* kKnownBlocks[] = {"llama2",   "mistral", "mixtral", "gpt3",
                                        "deepseek", "qwen2",   "qwen3",   "qwen3_moe"};

// A key of `dimensions`, and MaxText's name for it.
constexpr std::pair<const char*, const char*> kRenamedDimensions[] = {
    {"layers", "base_num_decoder_layers"},
    {"hidden", "base_emb_dim"},
    {"heads", "base_num_query_heads"},
    {"kv_heads", "base_num_kv_heads"},
    {"mlp_hidden", "base_mlp_dim"},
    {"vocab", "vocab_size"},
    {"tied_embeddings", "logits_via_embedding"},
    {"experts", "num_experts"},
    {"experts_per_token", "num_experts_per_tok"},
    {"expert_mlp_hidden", "base_moe_mlp_dim"},
    {"dense_layers", "first_num_dense_layers"}};

void CheckArchitecture(MaxTextConfig& config) {
  const std::string block = config.Text("decoder_block");
  if (std::ranges::count(kKnownBlocks, block) == 0) {
    config.Refuse("decoder_block",
                  absl::StrCat("decoder_block ", Quoted(block), " is not modelled"),
                  "use one of " + absl::StrJoin(kKnownBlocks, ", "));
  }
  const std::string attention = config.Text("attention_type");
  if (attention != "global" && attention != "mla") {
    config.Refuse("attention_type",
                  absl::StrCat("attention_type ", Quoted(attention), " is not modelled"),
                  "use global or mla");
  }
  const size_t activations = config.List("mlp_activations").size();
  if (activations != 1 && activations != 2) {
    config.Refuse("mlp_activations", "only one or two mlp_activations are modelled",
                  "list one, or two for a gated block");
  }
}

// `global_parameter_scale` doubles the widths of heads and feed-forward block, then the
// embedding's, then the depth, and so on round.
class ScaledKeys {
 public:
  explicit ScaledKeys(MaxTextConfig& config) : config_(config) {
    const auto scale = static_cast<unsigned>(std::max(0, config.Integer("global_parameter_scale")));
    if (std::has_single_bit(scale)) {
      doublings_ = std::countr_zero(scale);
    } else {
      config.Refuse("global_parameter_scale", "global_parameter_scale is not a power of two",
                    "use 1, 2, 4, 8, ...");
    }
  }

  int Width(const std::string& key) { return Doubled(key, (doublings_ + 2) / 3); }
  int Embedding(const std::string& key) { return Doubled(key, (doublings_ + 1) / 3); }
  int Depth(const std::string& key) { return Doubled(key, doublings_ / 3); }
  int Unscaled(const std::string& key) { return Doubled(key, 0); }

 private:
  int Doubled(const std::string& key, int times) {
    const int value = config_.Integer(key);
    if (value > 0 && value <= std::numeric_limits<int>::max() >> times) return value << times;
    config_.Refuse(key, absl::StrCat(key, " ", value, " is out of range"),
                   "make it more than 0, and less than 2^31 once scaled");
    return 1;
  }

  MaxTextConfig& config_;
  int doublings_ = 0;
};

void ImportAttention(MaxTextConfig& config, ScaledKeys& keys, proto::Dimensions& dimensions) {
  dimensions.set_heads(keys.Width("base_num_query_heads"));
  if (config.Text("attention_type") != "mla") {
    dimensions.set_kv_heads(keys.Width("base_num_kv_heads"));
    dimensions.set_head_dim(keys.Unscaled("head_dim"));
    return;
  }
  dimensions.set_q_lora_rank(config.Integer("q_lora_rank"));
  dimensions.set_kv_lora_rank(keys.Unscaled("kv_lora_rank"));
  dimensions.set_qk_nope_head_dim(keys.Unscaled("qk_nope_head_dim"));
  dimensions.set_qk_rope_head_dim(keys.Unscaled("qk_rope_head_dim"));
  dimensions.set_v_head_dim(keys.Unscaled("v_head_dim"));
}

void ImportExperts(MaxTextConfig& config, ScaledKeys& keys, proto::Dimensions& dimensions) {
  if (config.Integer("num_experts") <= 1) return;
  dimensions.set_experts(keys.Unscaled("num_experts"));
  dimensions.set_experts_per_token(keys.Unscaled("num_experts_per_tok"));
  if (config.Integer("base_moe_mlp_dim") > 0)
    dimensions.set_expert_mlp_hidden(keys.Width("base_moe_mlp_dim"));
  if (config.Text("decoder_block") != "deepseek") return;
  dimensions.set_shared_experts(config.Integer("shared_experts"));
  dimensions.set_dense_layers(config.Integer("first_num_dense_layers"));
}

bool IsPreset(const std::string& name, const proto::Train& train) {
  proto::Train named;
  named.set_model(name);
  absl::StatusOr<Model> preset = ResolveModel(named, 1);
  if (!preset.ok()) return false;
  preset->name.clear();
  return preset == ResolveModel(train, 1);
}

}  // namespace

int ImportModel(MaxTextConfig& config, proto::Train& train) {
  CheckArchitecture(config);
  ScaledKeys keys(config);
  proto::Dimensions& dimensions = *train.mutable_dimensions();
  dimensions.set_layers(keys.Depth("base_num_decoder_layers"));
  dimensions.set_hidden(keys.Embedding("base_emb_dim"));
  dimensions.set_mlp_hidden(keys.Width("base_mlp_dim"));
  dimensions.set_gated_mlp(config.List("mlp_activations").size() == 2);
  dimensions.set_vocab(keys.Unscaled("vocab_size"));
  dimensions.set_tied_embeddings(config.Flag("logits_via_embedding"));
  ImportAttention(config, keys, dimensions);
  ImportExperts(config, keys, dimensions);
  const int pipelined_layers = dimensions.layers() - std::max(0, dimensions.dense_layers());
  if (IsPreset(config.Text("model_name"), train)) {
    train.clear_dimensions();
    train.set_model(config.Text("model_name"));
  }
  return pipelined_layers;
}

std::optional<YamlNode> PresetAsMaxTextKeys(const std::string& name) {
  const absl::StatusOr<proto::Dimensions> preset = FindPreset(name);
  if (!preset.ok()) return std::nullopt;
  std::string text =
      preset->has_kv_lora_rank() ? "decoder_block: deepseek\nattention_type: mla\n" : "";
  for (const YamlNode& dimension : ToYamlTree(*preset).children) {
    const auto* renamed = std::ranges::find(kRenamedDimensions, dimension.key,
                                            [](const auto& names) { return names.first; });
    absl::StrAppend(&text,
                    renamed == std::end(kRenamedDimensions) ? dimension.key : renamed->second, ": ",
                    dimension.text, "\n");
  }
  if (preset->has_gated_mlp() && !preset->gated_mlp()) text += "mlp_activations: [gelu]\n";
  return *ParseYaml(text, "the preset " + name, YamlSource::kArgument);
}

}  // namespace slicesim
