#include "sim/maxtext/step_flags.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "base/spelling.h"
#include "sim/maxtext/attention_tiles.h"
#include "sim/maxtext/lora_flags.h"
#include "sim/maxtext/scanning.h"
#include "sim/workload/train/remat.h"
#include "sim/workload/train/train_config.h"

namespace slicesim {
namespace {

void AddRematFlags(const proto::Train& train, KeyValues& flags) {
  flags.emplace_back("remat_policy", train.remat().empty() ? "full" : Canonical(train.remat()));
  for (const char* tensor : kTensorNames) {
    if (std::ranges::count(train.offload(), tensor, Canonical) > 0) {
      flags.emplace_back(tensor, "offload");
    } else if (std::ranges::count(train.keep(), tensor, Canonical) > 0) {
      flags.emplace_back(tensor, "device");
    }
  }
}

// False for int8 with fixed scales.
bool AddPrecisionFlags(const proto::Train& train, KeyValues& flags) {
  if (train.precision() == proto::Train::PRECISION_BF16) return true;
  const bool int8 = train.precision() == proto::Train::PRECISION_INT8;
  const bool fixed = train.has_quantization_scales()
                         ? train.quantization_scales() == proto::Train::QUANTIZATION_SCALES_FIXED
                         : !int8;
  flags.emplace_back("quantization", int8 ? "int8" : "fp8_full");
  if (int8) return !fixed;
  flags.emplace_back("use_qwix_quantization", "true");
  if (!fixed) return true;
  constexpr char kHalfOfTheRange[] = "fixed,-224,224";  // Of e4m3, as in the recipes for tpu7x.
  flags.emplace_back("weight_quantization_calibration_method", kHalfOfTheRange);
  flags.emplace_back("act_quantization_calibration_method", kHalfOfTheRange);
  return true;
}

// False if no types have the step's bytes. A sum alone is met by the first types that add up to it.
// Under LoRA `weight_dtype` is that of the frozen weights, and adapters count as float32.
bool AddStateFlags(const proto::Train& train, KeyValues& flags) {
  constexpr StateTypes kChoices[] = {{4, 4, 4}, {4, 4, 2}, {4, 2, 4}, {4, 2, 2}, {2, 4, 4},
                                     {2, 4, 2}, {4, 4, 0}, {4, 2, 0}, {2, 4, 0}};
  const absl::StatusOr<StateSizes> sizes = ResolveState(train);
  if (!sizes.ok()) return false;
  const auto* types = std::ranges::find_if(kChoices, [&](const StateTypes& choice) {
    if (choice.weight != 4 && train.has_lora()) return false;
    return train.has_state_bytes_per_parameter()
               ? choice.Sizes().total() == train.state_bytes_per_parameter()
               : choice.Sizes() == *sizes;
  });
  if (types == std::end(kChoices)) return false;
  if (types->weight == 2 || train.has_lora()) flags.emplace_back("weight_dtype", "bfloat16");
  if (types->gradient == 2) flags.emplace_back("grad_dtype", "bfloat16");
  if (types->first_moment == 0) {
    flags.emplace_back("opt_type", "sgd");
  } else if (types->first_moment != types->weight) {
    flags.emplace_back("opt_type", "adamw");
    flags.emplace_back("mu_dtype", types->first_moment == 2 ? "bfloat16" : "float32");
  }
  return true;
}

void AddParallelismFlags(const MaxTextStep& step, KeyValues& flags) {
  const proto::Train& train = step.train;
  if (const double stages = step.degrees[kStage]; stages > 1) {
    flags.emplace_back("num_layers_per_pipeline_stage", FormatExactly(step.LayersPerStage()));
    flags.emplace_back("num_pipeline_repeats", absl::StrCat(std::max(1, train.pipeline_repeats())));
    flags.emplace_back("num_pipeline_microbatches",
                       FormatExactly(train.has_microbatches() ? train.microbatches() : stages));
  }
  if (step.UsesUlysses()) {
    flags.insert(flags.end(), {{"context_parallel_strategy", "ulysses"},
                               {"context_parallel_load_balance", "false"},
                               {"attention", "flash"},
                               {"use_tokamax_splash", "true"}});
  }
}

void AddRoutingFlags(const MaxTextStep& step, KeyValues& flags) {
  const proto::Train& train = step.train;
  if (step.UsesRingOfExperts()) flags.emplace_back("use_ring_of_experts", "true");
  if (step.DropsTokens()) {
    flags.emplace_back("sparse_matmul", "false");
    flags.emplace_back("capacity_factor", FormatExactly(train.capacity_factor()));
    // Or XLA gathers every expert's weights, and sends no tokens.
    if (step.degrees[kExpert] > 1) flags.emplace_back("moe_dispatch_no_expert_sharding", "true");
  }
  // Without an expert axis the factor has no effect, and MaxText refuses it.
  if (!train.has_ragged_buffer_factor() || step.degrees[kExpert] == 1) return;
  flags.emplace_back("ragged_buffer_factor", FormatExactly(train.ragged_buffer_factor()));
  // Only with this sort does the ring of experts take a factor.
  if (step.UsesRingOfExperts()) flags.emplace_back("use_ragged_sort", "true");
}

// The settings that the published recipes share, or exceed.
void AddTuningFlags(const MaxTextStep& step, KeyValues& flags) {
  if (!IsTunedStep(step.train)) return;
  // Without this, XLA gathers the whole batch over `data` for the embedding's gradient. With it in
  // a pipeline, XLA gathers the one-hot rows, which is worse.
  if (step.degrees[kStage] == 1) flags.emplace_back("use_iota_embed", "true");
  flags.emplace_back("sa_use_fused_bwd_kernel", "true");
}

// The recipes' tiles for a tuned step, and for any step ones that fit where the default does not.
void AddTileFlags(const MaxTextStep& step, KeyValues& flags) {
  constexpr int kTunedTile = 1024;
  const double context = step.degrees[kContext];
  const int tile = LargestTile(QueriesPerDevice(step.train, context),
                               IsTunedStep(step.train) ? kTunedTile : kStandardTile);
  const bool standard_fits = StandardTileFits(step.train, context);
  if (tile == 0 || (standard_fits && tile != kTunedTile)) return;
  for (const char* key : {"sa_block_q", "sa_block_kv", "sa_block_q_dkv", "sa_block_kv_dkv"})
    flags.emplace_back(key, absl::StrCat(tile));
  if (standard_fits) return;
  for (const char* key :
       {"sa_block_kv_compute", "sa_block_kv_dkv_compute", "sa_block_q_dq", "sa_block_kv_dq"})
    flags.emplace_back(key, absl::StrCat(tile));
}

}  // namespace

std::optional<KeyValues> StepFlags(const MaxTextStep& step) {
  KeyValues flags = {{"per_device_batch_size", FormatExactly(step.per_device_batch)}};
  for (const MappedKey& key : StepKeys()) {
    std::string value = ValueOf(step.train, key);
    const bool always = absl::string_view(key.key) == "max_target_length";
    if (always || value != key.standard) flags.emplace_back(key.key, std::move(value));
  }
  AddRematFlags(step.train, flags);
  if (!AddPrecisionFlags(step.train, flags) || !AddStateFlags(step.train, flags) ||
      !AddLoraFlags(step, flags))
    return std::nullopt;
  AddParallelismFlags(step, flags);
  AddRoutingFlags(step, flags);
  AddTuningFlags(step, flags);
  AddTileFlags(step, flags);
  if (!CanBeScanned(*step.family, step.shape)) flags.emplace_back("scan_layers", "false");
  return flags;
}

}  // namespace slicesim
