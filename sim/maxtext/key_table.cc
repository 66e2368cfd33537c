#include "sim/maxtext/key_table.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace slicesim {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// The defaults are those of base.yml at commit e591f30c.
constexpr MappedKey kShapeKeys[] = {
    {"base_num_decoder_layers", "layers", "16", kAnyBlock, Scaling::kDepth},
    {"base_emb_dim", "hidden", "2048", kAnyBlock, Scaling::kEmbedding},
    {"base_num_query_heads", "heads", "16", kAnyBlock, Scaling::kWidth},
    {"base_num_kv_heads", "kv_heads", "16", kAnyBlock, Scaling::kWidth},
    {"head_dim", "head_dim", "128"},
    {"base_mlp_dim", "mlp_hidden", "7168", kAnyBlock, Scaling::kWidth},
    {"vocab_size", "vocab", "32000"},
    {"logits_via_embedding", "tied_embeddings", "false"},
    {"mtp_num_layers", "mtp_layers", "0"},
    {"num_experts", "experts", "1", kHasExperts},
    {"num_experts_per_tok", "experts_per_token", "1", kHasExperts},
    {"base_moe_mlp_dim", "expert_mlp_hidden", "-1", kHasExperts, Scaling::kWidth},
    {"shared_experts", "shared_experts", "0", kSharedExperts},
    {"first_num_dense_layers", "dense_layers", "0", kLeadingDenseLayers},
    {"interleave_moe_layer_step", "expert_period", "1", kInterleavedExperts},
    {"q_lora_rank", "q_lora_rank", "0", kLatentHeads},
    {"kv_lora_rank", "kv_lora_rank", "512", kLatentHeads},
    {"qk_nope_head_dim", "qk_nope_head_dim", "128", kLatentHeads},
    {"qk_rope_head_dim", "qk_rope_head_dim", "64", kLatentHeads},
    {"v_head_dim", "v_head_dim", "128", kLatentHeads},
    {"use_qk_norm", "qk_norm", "false", kOptionalQkNorm},
    {"use_post_attn_norm", "post_norms", "false", kPostNorms},
    {"use_post_ffw_norm", "post_norms", "false", kPostNorms},
    {"sliding_window_size", "attention_span", "0", kWindows},
    {"chunk_attn_window_size", "attention_span", "0", kChunks},
    {"global_head_dim", "global_head_dim", "0", kOwnGlobalHeads},
    {"global_num_kv_heads", "global_kv_heads", "0", kOwnGlobalHeads},
    {"share_kv_projections", "global_keys_are_values", "false", kOwnGlobalHeads},
    {"num_kv_shared_layers", "kv_shared_layers", "0", kSharedKv},
    {"hidden_size_per_layer_input", "per_layer_embedding", "0", kSharedKv},
    {"gdn_num_key_heads", "linear.key_heads", "16", kDeltaNet},
    {"gdn_num_value_heads", "linear.value_heads", "32", kDeltaNet},
    {"gdn_key_head_dim", "linear.key_head_dim", "128", kDeltaNet},
    {"gdn_value_head_dim", "linear.value_head_dim", "128", kDeltaNet},
    {"gdn_conv_kernel_dim", "linear.convolution", "4", kDeltaNet},
};

constexpr MappedKey kStepKeys[] = {
    {"max_target_length", "sequence_length", "2048"},
    {"gradient_accumulation_steps", "accumulation_steps", "1"},
    {"num_vocab_tiling", "vocab_tiles", "1"},
    {"shard_optimizer_over_data", "shard_optimizer_over_data", "false"},
    {"optimizer_memory_host_offload", "offload_optimizer", "false"},
    {"fused_qkv", "fused_qkv", "false"},
    {"fused_mlp", "fused_mlp", "false"},
};

const FieldDescriptor* FieldNamed(const Message& message, absl::string_view name) {
  return message.GetDescriptor()->FindFieldByName(std::string(name));
}

}  // namespace

std::span<const MappedKey> ShapeKeys() { return kShapeKeys; }

std::span<const MappedKey> StepKeys() { return kStepKeys; }

bool IsBoolean(const MappedKey& key) { return absl::string_view(key.standard) == "false"; }

int FieldOf(const Message& message, const MappedKey& key) {
  const Message* holder = &message;
  const FieldDescriptor* field = nullptr;
  for (const absl::string_view name : absl::StrSplit(key.field, '.')) {
    if (field != nullptr) holder = &holder->GetReflection()->GetMessage(*holder, field);
    field = FieldNamed(*holder, name);
  }
  return IsBoolean(key) ? static_cast<int>(holder->GetReflection()->GetBool(*holder, field))
                        : holder->GetReflection()->GetInt32(*holder, field);
}

void SetField(const MappedKey& key, int value, Message& message) {
  Message* holder = &message;
  const FieldDescriptor* field = nullptr;
  for (const absl::string_view name : absl::StrSplit(key.field, '.')) {
    if (field != nullptr) holder = holder->GetReflection()->MutableMessage(holder, field);
    field = FieldNamed(*holder, name);
  }
  if (IsBoolean(key)) return holder->GetReflection()->SetBool(holder, field, value != 0);
  if (value > 0) holder->GetReflection()->SetInt32(holder, field, value);
}

std::string ValueOf(const Message& message, const MappedKey& key) {
  const int value = FieldOf(message, key);
  if (value == 0) return key.standard;
  return IsBoolean(key) ? "true" : absl::StrCat(value);
}

std::string ParallelismKey(absl::string_view network, absl::string_view axis) {
  return absl::StrCat(network, "_", axis == "stage" ? "pipeline" : axis, "_parallelism");
}

}  // namespace slicesim
