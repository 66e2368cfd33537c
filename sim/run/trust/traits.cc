#include "sim/run/trust/traits.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/format.h"
#include "sim/model/resolve_model.h"

namespace slicesim {
namespace {

void AddFeature(const char* name, bool present, std::vector<Trait>& traits) {
  if (present) traits.push_back({name, 1});
}

bool HasLinearAttention(const proto::Train& train) {
  const Model model = ResolveModel(train, /*layer_multiple=*/1).value();
  return std::ranges::any_of(model.specs, [](const LayerSpec& spec) {
    return spec.attention.kind == AttentionKind::kLinear;
  });
}

// Settings that have no effect without their axis.
void AddFeaturesOfAxis(const proto::Train& train, const proto::PlacedMesh::Axis& axis,
                       std::vector<Trait>& traits) {
  if (axis.name() == "stage") {
    AddFeature("stages_across_slices", axis.dcn() > 1, traits);
    AddFeature("circular_pipeline", train.pipeline_repeats() > 1, traits);
  } else if (axis.name() == "context") {
    AddFeature("ulysses_attention",
               train.context_strategy() == proto::Train::CONTEXT_STRATEGY_ULYSSES, traits);
  } else if (axis.name() == "data") {
    AddFeature("optimizer_sharded_over_data", train.shard_optimizer_over_data(), traits);
  }
}

void AddStepTraits(const proto::Train& train, const proto::Result& result,
                   std::vector<Trait>& traits) {
  constexpr std::pair<const char*, const char*> kAxisTraits[] = {{"stage", "stage_axis"},
                                                                 {"context", "context_axis"},
                                                                 {"tensor", "tensor_axis"},
                                                                 {"expert", "expert_axis"}};
  double devices = 1;
  for (const proto::PlacedMesh::Axis& axis : result.mesh().axes()) {
    devices *= axis.size();
    if (axis.size() > 1) AddFeaturesOfAxis(train, axis, traits);
    for (const auto& [name, trait] : kAxisTraits) {
      if (axis.name() == name && axis.size() > 1) traits.push_back({trait, 1.0 * axis.size()});
    }
  }
  const double passes = std::max(train.accumulation_steps(), 1);
  traits.insert(traits.end(),
                {{"parameters", result.train().parameters(), /*two_sided=*/true},
                 {"sequence_length", 1.0 * train.sequence_length(), /*two_sided=*/true},
                 {"tokens_per_device", result.train().tokens_per_step() / devices / passes,
                  /*two_sided=*/true}});
  AddFeature("lora", train.has_lora(), traits);
  AddFeature("linear_attention", HasLinearAttention(train), traits);
  AddFeature("accumulation_across_slices", passes > 1 && result.system().slices() > 1, traits);
  AddFeature("offloaded_optimizer", train.offload_optimizer(), traits);
  AddFeature("given_compute_efficiency", train.has_compute_efficiency(), traits);
}

void AddServerTraits(const proto::Serve& serve, const proto::Result& result,
                     std::vector<Trait>& traits) {
  for (const proto::PlacedMesh::Axis& axis : result.mesh().axes()) {
    if (axis.name() != "tensor") continue;
    traits.push_back({"tensor_axis", 1.0 * axis.size()});
    AddFeature("tensor_axis_across_slices", axis.dcn() > 1, traits);
  }
  AddFeature("int8_weights", serve.weight_precision() == proto::Train::PRECISION_INT8, traits);
  AddFeature(
      "linear_attention",
      std::ranges::count(result.ops(), "prefill_attention/linear", &proto::OpResult::name) > 0,
      traits);
}

void AddTrafficTraits(bool over_dcn, const proto::Result& result, std::vector<Trait>& traits) {
  const proto::OpResult* longest = nullptr;
  for (const proto::OpResult& op : result.ops()) {
    if (op.legs().empty() || (over_dcn && !op.crosses_dcn())) continue;
    if (longest == nullptr || op.exposed_seconds() > longest->exposed_seconds()) longest = &op;
  }
  if (longest == nullptr) return;
  for (const char* kind :
       {"all_reduce", "reduce_scatter", "all_gather", "all_to_all", "permute", "broadcast"})
    AddFeature(kind, longest->op() == kind, traits);
  // Below this, time hardly depends on size.
  constexpr double kLeastBytes = 4096;
  traits.push_back({"bytes", std::max(longest->size_bytes(), kLeastBytes), /*two_sided=*/true});
}

}  // namespace

std::vector<Trait> TraitsOf(const ValidationGroup& group, const proto::Scenario& spec,
                            const proto::Result& result) {
  const absl::string_view name = group.name;
  const proto::System& system = result.system();
  std::vector<Trait> traits;
  AddFeature("faults", !spec.faults().empty(), traits);
  if (name == "compute") {
    AddFeature("compiled_program", spec.workload().has_hlo() || spec.workload().has_profile(),
               traits);
    return traits;
  }
  if (group.composed) {  // Replicas do not meet, so their number changes nothing.
    AddServerTraits(spec.workload().serve(), result, traits);
    return traits;
  }
  traits.push_back({"chips_per_slice", 1.0 * system.chips() / system.slices()});
  if (name != "ici") traits.push_back({"slices", 1.0 * system.slices()});
  if (!group.whole) {
    AddTrafficTraits(name == "dcn", result, traits);
  } else if (result.has_train()) {
    AddStepTraits(spec.workload().train(), result, traits);
  }
  return traits;
}

void Cover(std::span<const Trait> traits, proto::Support& support) {
  for (const Trait& trait : traits) {
    const double value = RoundToDigits(trait.value, 7);
    auto& reaches = *support.mutable_reach();
    const auto reach = std::ranges::find(reaches, trait.name, &proto::Support::Reach::trait);
    if (reach == reaches.end()) {
      proto::Support::Reach& added = *reaches.Add();
      added.set_trait(trait.name);
      added.mutable_range()->Resize(2, value);
    } else {
      reach->set_range(0, std::min(reach->range(0), value));
      reach->set_range(1, std::max(reach->range(1), value));
    }
  }
}

std::vector<Novelty> NoveltiesOf(std::span<const Trait> traits, const proto::Support& support) {
  std::vector<Novelty> novelties;
  for (const Trait& trait : traits) {
    const auto add = [&](double doublings, absl::string_view measured) {
      const bool is_feature = trait.value == 1 && !trait.two_sided;
      novelties.push_back(
          {doublings, absl::StrCat(absl::StrReplaceAll(trait.name, {{"_", " "}}),
                                   is_feature ? "" : " " + FormatNumber(trait.value),
                                   " (measured: ", measured, ")")});
    };
    const auto reach =
        std::ranges::find(support.reach(), trait.name, &proto::Support::Reach::trait);
    if (reach == support.reach().end() || reach->range().empty()) {
      add(2 + std::abs(std::log2(trait.value)), "never");
      continue;
    }
    const auto [least, most] = std::ranges::minmax(reach->range());
    if (most > 0 && trait.value > 2 * most)
      add(std::log2(trait.value / most) - 1, "up to " + FormatNumber(most));
    if (trait.two_sided && trait.value < least / 2)
      add(std::log2(least / trait.value) - 1, "from " + FormatNumber(least));
  }
  return novelties;
}

}  // namespace slicesim
