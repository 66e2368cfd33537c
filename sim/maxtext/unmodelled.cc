#include "sim/maxtext/unmodelled.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "sim/maxtext/model_files.h"
#include "sim/maxtext/model_import.h"

namespace slicesim {
namespace {

struct UnmodelledSetting {
  const char* key;
  const char* modelled;           // The values that are, between bars.
  const char* assumed = nullptr;  // What the prediction assumes instead; null if it is refused.
};

constexpr UnmodelledSetting kUnmodelledSettings[] = {
    {"hardware", "tpu"},
    {"model_call_mode", "None|train"},
    {"dtype", "bfloat16"},
    {"weight_dtype", "float32|bfloat16|float16"},
    {"grad_dtype", "float32|bfloat16|float16"},
    {"mu_dtype", "None|float32|bfloat16|float16"},
    {"quantization", "None|int8|fp8|fp8_full|fp8_e4m3|fp8_e5m2"},
    {"lora.lora_weight_qtype", "None"},
    {"attention_type", "global|mla|local_sliding|chunk"},
    {"custom_mesh_and_rule", "None|pure-fsdp|shard-exp-on-fsdp"},
    {"context_sharding", "context"},
    {"subslice_shape", "None"},
    {"enable_diloco", "false"},
    {"ici_diloco_parallelism", "1"},
    {"dcn_diloco_parallelism", "1"},
    {"ici_context_usp_ulysses_parallelism", "1"},
    {"dcn_context_usp_ulysses_parallelism", "1"},
    {"ici_context_autoregressive_parallelism", "1"},
    {"dcn_context_autoregressive_parallelism", "1"},
    {"ici_autoregressive_parallelism", "1"},
    {"dcn_autoregressive_parallelism", "1"},
    {"use_multimodal", "false"},
    {"use_audio", "false"},
    {"use_indexer", "false"},
    {"moba", "false"},
    {"attention_output_dim", "-1"},
    {"moe_expert_input_dim", "-1"},
    {"mhc_expansion_rate", "1"},
    {"engram_layers", "[]"},
    {"trainable_parameters_mask", "[]"},
    {"use_grpo", "false|None"},
    {"training_objective", "causal_lm"},

    {"attention", "autoselected|flash", "flash attention"},
    {"matmul_precision", "default|bfloat16", "one bf16 pass"},
    {"activations_in_float32", "false", "bf16 activations"},
    {"logits_dot_in_fp32", "false", "logits in bf16"},
    {"use_batch_split_schedule", "false", "that a layer waits for its all-to-alls"},
    {"num_moe_token_chunks", "1", "that a layer waits for its all-to-alls"},
    {"context_parallel_strategy", "all_gather|ulysses", "that keys and values are all-gathered"},
    {"parameter_memory_host_offload", "false", "that the weights stay on the device"},
    {"pipeline_parallel_layers", "-1", "that every layer is in the pipeline"},
    {"pipeline_delay_activation_forwarding", "false", "that stages hand activations on at once"},
    {"pipeline_fsdp_ag_once", "false", "a gather for each microbatch"},
    {"pipeline_fsdp_ag_per_repeat", "false", "a gather for each microbatch"},
    {"enable_rampup_batch_size", "false", "the final batch size"},
    {"dcn_bandwidth_limit", "None",
     "the catalogue's rate, unless hardware.dcn.bandwidth_per_host is set"},
};

// For the keys whose names do not say it.
constexpr std::pair<const char*, const char*> kFeatureNames[] = {
    {"use_multimodal", "a vision tower"},          {"use_audio", "an audio tower"},
    {"use_indexer", "sparse attention"},           {"moba", "block-sparse attention"},
    {"mhc_expansion_rate", "hyper-connections"},   {"lora.lora_weight_qtype", "QLoRA"},
    {"model_call_mode", "it is no training step"}, {"use_grpo", "reinforcement learning"}};

// What is refused, and the arguments that would do without it.
struct LeftOut {
  std::string first_key;
  std::vector<std::string> settings;
  std::vector<std::string> fixes;

  void Add(const std::string& key, MaxTextConfig& config) {
    if (first_key.empty()) first_key = key;
    const auto why =
        std::ranges::find(kFeatureNames, key, [](const auto& name) { return name.first; });
    settings.push_back(
        absl::StrCat(key, " ", Quoted(ToFlowYaml(config.Node(key))),
                     why == std::end(kFeatureNames) ? "" : absl::StrCat(" (", why->second, ")")));
  }
};

bool IsModelled(const YamlNode& value, const std::vector<std::string>& choices) {
  const bool empty = value.children.empty() && SameSetting(value, {.text = "None"});
  return std::ranges::any_of(choices, [&](const std::string& choice) {
    return choice == "[]" ? empty : SameSetting(value, {.text = choice});
  });
}

// Whether the model has no preset, and its file is not at hand.
bool IsShapeless(MaxTextConfig& config) {
  const std::optional<ModelFile> file = FindModelFile(config.Text("model_name"));
  return file && file->preset.empty() && !config.model_keys.contains("base_emb_dim");
}

void RefuseLeftOut(LeftOut left_out, MaxTextConfig& config) {
  const bool has_block = FamilyOf(config) != nullptr;
  if (!has_block) left_out.Add("decoder_block", config);
  if (left_out.settings.empty()) return;
  const bool several = left_out.settings.size() > 1;
  const auto of_model = [&](const std::string& fix) {
    return config.model_keys.contains(fix.substr(0, fix.find('=')));
  };
  if (std::ranges::any_of(left_out.fixes, of_model))
    left_out.fixes.emplace_back("override_model_config=true");
  const std::string fix =
      has_block && !IsShapeless(config)
          ? absl::StrCat("add ", absl::StrJoin(left_out.fixes, " "),
                         " to predict the step without ", several ? "them" : "it")
          : "name another model, or give the nearest shape under workload.train.dimensions in a "
            "scenario";
  config.AlsoRefuse(AtPlace(config.PlaceOf(left_out.first_key),
                            BadInput(absl::StrCat(absl::StrJoin(left_out.settings, ", "),
                                                  several ? " are" : " is", " not modelled"),
                                     fix)));
}

}  // namespace

void CheckUnmodelledSettings(MaxTextConfig& config) {
  LeftOut left_out;
  for (const auto& [key, modelled, assumed] : kUnmodelledSettings) {
    const YamlNode& value = config.Node(key);
    const std::vector<std::string> choices = absl::StrSplit(modelled, '|');
    if (value.key.empty() || IsModelled(value, choices)) continue;
    if (assumed == nullptr) {
      left_out.Add(key, config);
      left_out.fixes.push_back(absl::StrCat(key, "=", choices[0]));
    } else {
      config.Warn(key, absl::StrCat(key, " ", Quoted(ToFlowYaml(value)),
                                    " is not modelled: the prediction assumes ", assumed));
    }
  }
  RefuseLeftOut(std::move(left_out), config);
}

std::set<std::string> UnmodelledKeys() {
  std::set<std::string> keys;
  for (const UnmodelledSetting& setting : kUnmodelledSettings) keys.insert(setting.key);
  return keys;
}

}  // namespace slicesim
