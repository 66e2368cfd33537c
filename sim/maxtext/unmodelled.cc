#include "sim/maxtext/unmodelled.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/spelling.h"

namespace slicesim {
namespace {

struct UnmodelledSetting {
  const char* key;
  const char* modelled;           // The values that are, between bars.
  const char* assumed = nullptr;  // What the prediction assumes instead; null if it is refused.
};

constexpr UnmodelledSetting kUnmodelledSettings[] = {
    {"hardware", "tpu"},
    {"dtype", "bfloat16"},
    {"custom_mesh_and_rule", "None"},
    {"subslice_shape", "None"},
    {"enable_diloco", "false"},
    {"mtp_num_layers", "0"},
    {"use_multimodal", "false"},
    {"use_audio", "false"},
    {"use_dpo", "false"},
    {"use_indexer", "false"},
    {"moba", "false"},
    {"share_kv_projections", "false"},
    {"attention_output_dim", "-1"},
    {"moe_expert_input_dim", "-1"},
    {"interleave_moe_layer_step", "1"},
    {"mhc_expansion_rate", "1"},
    {"engram_layers", "None"},
    {"trainable_parameters_mask", "None"},
    {"training_objective", "causal_lm"},

    {"attention", "autoselected|flash", "flash attention"},
    {"matmul_precision", "default|bfloat16", "one bf16 pass"},
    {"activations_in_float32", "false", "bf16 activations"},
    {"logits_dot_in_fp32", "false", "logits in bf16"},
    {"num_vocab_tiling", "1", "that all logits are in memory at once"},
    {"capacity_factor", "-1", "balanced routing, with no token dropped or padded"},
    {"sparse_matmul", "true", "grouped multiplications"},
    {"use_ring_of_experts", "false", "all-to-alls"},
    {"use_batch_split_schedule", "false", "that a layer waits for its all-to-alls"},
    {"num_moe_token_chunks", "1", "that a layer waits for its all-to-alls"},
    {"context_parallel_strategy", "all_gather", "that keys and values are all-gathered"},
    {"context_parallel_load_balance", "true", "that the context axis shares attention evenly"},
    {"shard_optimizer_over_data", "false", "that each replica has all of the optimizer's state"},
    {"optimizer_memory_host_offload", "false", "that the optimizer's state stays on the device"},
    {"parameter_memory_host_offload", "false", "that the weights stay on the device"},
    {"pipeline_parallel_layers", "-1", "that every layer is in the pipeline"},
    {"pipeline_delay_activation_forwarding", "false", "that stages hand activations on at once"},
    {"pipeline_fsdp_ag_once", "false", "a gather for each microbatch"},
    {"pipeline_fsdp_ag_per_repeat", "false", "a gather for each microbatch"},
    {"query_wa_proj", "remat", "that it is recomputed"},
    {"kv_wa_proj", "remat", "that it is recomputed"},
    {"enable_rampup_batch_size", "false", "the final batch size"},
    {"dcn_bandwidth_limit", "None",
     "the catalogue's rate, unless hardware.dcn.bandwidth_per_host is set"},
};

}  // namespace

void CheckUnmodelledSettings(MaxTextConfig& config) {
  for (const auto& [key, modelled, assumed] : kUnmodelledSettings) {
    if (!config.Has(key)) continue;
    const YamlNode& value = config.values().at(key);
    const std::vector<std::string> choices = absl::StrSplit(modelled, '|');
    if (std::ranges::any_of(choices, [&](const std::string& choice) {
          return SameSetting(value, {.text = choice});
        }))
      continue;
    const std::string cause = absl::StrCat(key, " ", Quoted(ToFlowYaml(value)), " is not modelled");
    if (assumed == nullptr) {
      config.Refuse(key, cause,
                    absl::StrCat("add ", key, "=", choices[0], " to predict the step without it"));
    } else {
      config.Warn(key, absl::StrCat(cause, ": the prediction assumes ", assumed));
    }
  }
}

}  // namespace slicesim
