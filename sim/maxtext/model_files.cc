#include "sim/maxtext/model_files.h"

#include "absl/strings/str_split.h"

namespace slicesim {
namespace {

struct ModelFileRow {
  const char* names;
  const char* block;
  const char* others = "";
  const char* preset = nullptr;  // By default each name is a preset's.
};

// The `ModelName`s of configs/types.py at commit e591f30c.
constexpr ModelFileRow kModelFileRows[] = {
    {"llama2-7b llama2-13b llama2-70b llama3-8b llama3-70b llama3.1-8b llama3.1-70b llama3.1-405b "
     "llama3.3-70b",
     "llama2"},
    {"llama4-17b-16e llama4-17b-128e", "llama4"},
    {"mistral-7b", "mistral"},
    {"mixtral-8x7b mixtral-8x22b", "mixtral"},
    {"deepseek2-16b deepseek2-236b deepseek3-671b deepseek3-test deepseek3-tiny kimi-k2-1t",
     "deepseek"},
    {"deepseek3-671b-2dfsdp", "deepseek",
     "mesh_axes=[diloco,data,stage,fsdp,fsdp_transpose,expert,context] "
     "logical_axis_rules=[[activation_batch,[data,fsdp,fsdp_transpose,expert,context]],"
     "[embed,fsdp],[embed_moe,fsdp],[embed_vocab,[fsdp,fsdp_transpose]],"
     "[q_heads,[fsdp_transpose,expert]],[mlp,[fsdp_transpose,expert]],"
     "[mlp_moe,[fsdp_transpose,expert]],[layers,stage]] override_logical_axis_rules=true",
     "deepseek3-671b"},
    {"deepseek3-671b-batchsplit", "deepseek",
     "mesh_axes=[data,fsdp,expert,context] use_batch_split_schedule=true "
     "logical_axis_rules=[[activation_batch,[data,fsdp,expert,context]],[embed,fsdp],"
     "[embed_moe,fsdp],[embed_vocab,fsdp],[expert_only,expert]] override_logical_axis_rules=true",
     "deepseek3-671b"},
    {"deepseek3.2-671b", "deepseek", "use_indexer=true", "deepseek3-671b"},
    {"deepseek4-284b deepseek4-tiny", "deepseek4", "attention_type=compressed mhc_expansion_rate=4",
     ""},
    {"deepseek-custom", "deepseek", "use_indexer=true mhc_expansion_rate=4 engram_layers=[1,4]",
     ""},
    {"gemma-2b gemma-7b", "gemma"},
    {"gemma2-2b gemma2-9b gemma2-27b", "gemma2"},
    {"gemma3-4b gemma3-12b gemma3-27b", "gemma3"},
    {"gemma4-26b gemma4-31b", "gemma4"},
    {"gemma4-e2b gemma4-e4b", "gemma4_small"},
    {"qwen2.5-1.5b qwen2.5-7b qwen2.5-14b", "qwen2"},
    {"qwen3-0.6b qwen3-1.7b qwen3-1.7b-base qwen3-4b qwen3-4b-base qwen3-4b-thinking-2507 qwen3-8b "
     "qwen3-8b-base qwen3-14b qwen3-14b-base qwen3-32b",
     "qwen3"},
    {"qwen3-30b-a3b qwen3-30b-a3b-base qwen3-235b-a22b qwen3-480b-a35b", "qwen3_moe"},
    {"qwen3-vl-2b", "qwen3", "use_multimodal=true", "qwen3-1.7b"},
    {"qwen3-vl-4b", "qwen3", "use_multimodal=true", "qwen3-4b"},
    {"qwen3-vl-30b-a3b", "qwen3_moe", "use_multimodal=true", "qwen3-30b-a3b"},
    {"qwen3-omni-30b-a3b", "qwen3_moe", "use_multimodal=true use_audio=true vocab_size=152064",
     "qwen3-30b-a3b"},
    {"qwen3-custom-30b-a3b", "qwen3_custom_moe",
     "attention_output_dim=768 moe_expert_input_dim=768", ""},
    {"qwen3-next-80b-a3b", "qwen3_next"},
    {"qwen3.5-35b-a3b qwen3.5-397b-a17b", "qwen3_5"},
    {"gpt3-175b", "gpt3", "fused_qkv=true opt_type=adam_pax"},
    {"gpt3-6b gpt3-22b", "gpt3", "fused_qkv=true opt_type=adam_pax max_target_length=1024"},
    {"gpt3-52k", "gpt3", "fused_qkv=true opt_type=adam_pax attention=dot_product"},
    {"gpt-oss-20b gpt-oss-120b", "gpt_oss"},
    {"olmo3-7b olmo3-7b-pt olmo3-32b", "olmo3"},
    {"envy-switch-base envy-switch-large envy-switch-xxl", "envy"},
    {"envy-test", "envy", "sparse_matmul=false"},
};

}  // namespace

std::optional<ModelFile> FindModelFile(absl::string_view name) {
  for (const ModelFileRow& row : kModelFileRows) {
    for (const absl::string_view listed : absl::StrSplit(row.names, ' ')) {
      if (listed != name) continue;
      ModelFile file{row.block, std::string(row.preset == nullptr ? name : row.preset)};
      for (const absl::string_view setting : absl::StrSplit(row.others, ' ', absl::SkipEmpty()))
        file.others.push_back(absl::StrSplit(setting, '='));
      return file;
    }
  }
  return std::nullopt;
}

std::vector<std::string> ModelFileNames() {
  std::vector<std::string> names;
  for (const ModelFileRow& row : kModelFileRows) {
    for (const absl::string_view name : absl::StrSplit(row.names, ' ')) names.emplace_back(name);
  }
  return names;
}

}  // namespace slicesim
