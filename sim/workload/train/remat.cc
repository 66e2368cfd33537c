#include "sim/workload/train/remat.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/spelling.h"

namespace slicesim {
namespace {

// 0 if there is no such name.
constexpr TensorNames BitOf(std::string_view name) {
  for (size_t i = 0; i < std::size(kTensorNames); ++i) {
    if (name == kTensorNames[i]) return 1U << i;
  }
  return 0;
}

consteval TensorNames Named(std::initializer_list<std::string_view> names) {
  TensorNames bits = 0;
  for (const std::string_view name : names) bits |= BitOf(name);
  return bits;
}

// By activation: the names under which MaxText's layers offer it to a policy.
std::array<TensorNames, kActivations> NamesGiven(Naming naming) {
  const TensorNames fused = naming.fused_qkv ? Named({"qkv_proj"}) : 0;
  std::array<TensorNames, kActivations> names{};
  names[kLayerInput] = Named({"decoder_layer_input"});
  names[kQueryLatent] = Named({"query_wa_proj", "mla_q"});
  names[kKeyValueLatent] = Named({"kv_wa_proj", "mla_kv"});
  names[kQuery] = Named({"query_proj"}) | fused;
  names[kKey] = Named({"key_proj"}) | fused;
  names[kValue] = Named({"value_proj"}) | fused;
  names[kAttentionResult] = Named({"context"});
  names[kAttentionCopy] = Named({"attention_out"});
  names[kAttentionOutput] = Named({"out_proj"});
  names[kDenseInner0] = naming.single_inner ? Named({"mlpwi"}) : Named({"mlpwi_0"});
  names[kDenseInner1] = naming.single_inner ? Named({"mlpwi"}) : Named({"mlpwi_1"});
  names[kDenseOutput] = Named({"mlpwo"});
  names[kExpertInner0] = Named({"moe_mlpwi_0", "mlpwi_0"});
  names[kExpertInner1] = Named({"moe_mlpwi_1"}) | (naming.dense_experts ? Named({"mlpwi_1"}) : 0);
  names[kExpertOutput] = Named({"moe_mlpwo", "mlpwo"});
  if (naming.linear) std::fill(&names[kQuery], &names[kAttentionOutput + 1], 0);
  return names;
}

constexpr TensorNames kQkv = Named({"query_proj", "key_proj", "value_proj"});
constexpr TensorNames kFusedQkv = kQkv | Named({"qkv_proj"});
constexpr TensorNames kAttentionDots = kFusedQkv | Named({"out_proj"});
constexpr TensorNames kAllDots = kAttentionDots | Named({"mlpwi", "mlpwi_0", "mlpwi_1", "mlpwo"});
constexpr TensorNames kScores = Named({"context"});

// What the `quantization` policies add is the scales, whose size is negligible.
constexpr RematPolicy kRematPolicies[] = {
    {"none", kNoRemat},
    {"minimal_with_context", {kAllDots | kScores}},
    {"minimal_flash", {kAllDots | kScores}},
    {"minimal_with_context_and_quantization", {kAllDots | kScores}},
    {"minimal", {kAllDots}},
    {"minimal_with_quantization", {kAllDots}},
    {"save_dot_with_context_except_mlp", {kAttentionDots | kScores}},
    {"save_dot_except_mlpwi", {kAttentionDots | Named({"mlpwo"})}},
    {"save_dot_except_mlp", {kAttentionDots}},
    {"save_qkv_proj", {kFusedQkv}},
    {"save_out_proj", {Named({"out_proj"})}},
    {"full", {}},
    {"minimal_offloaded", {.offloaded = kAllDots}},
    {"qkv_proj_offloaded", {.offloaded = kQkv}},
};

absl::StatusOr<TensorNames> ListedNames(
    const std::string& key, const google::protobuf::RepeatedPtrField<std::string>& names) {
  TensorNames bits = 0;
  for (const std::string& name : names) {
    const TensorNames bit = BitOf(Canonical(name));
    if (bit == 0) {
      return BadKey(key, absl::StrCat("there is no tensor ", Quoted(name)),
                    SuggestFrom(name, {std::begin(kTensorNames), std::end(kTensorNames)}));
    }
    bits |= bit;
  }
  return bits;
}

absl::StatusOr<Remat> CustomRemat(const proto::Train& spec) {
  ASSIGN_OR_RETURN(const TensorNames kept, ListedNames("workload.train.keep", spec.keep()));
  ASSIGN_OR_RETURN(const TensorNames offloaded,
                   ListedNames("workload.train.offload", spec.offload()));
  for (const std::string& name : spec.offload()) {
    if (std::ranges::count(spec.keep(), Canonical(name), Canonical) == 0) continue;
    return BadKey("workload.train.offload",
                  absl::StrCat(Quoted(name), " is both kept and offloaded"),
                  "list it under one of keep and offload");
  }
  return Remat{kept, offloaded};
}

}  // namespace

Fates FatesOf(const Remat& remat, Naming naming) {
  const std::array<TensorNames, kActivations> names = NamesGiven(naming);
  Fates fates{};
  for (int i = 0; i < kActivations; ++i) {
    if ((names[i] & remat.offloaded) != 0) {
      fates[i] = Fate::kOffloaded;
    } else if ((names[i] & remat.kept) != 0 || remat.keeps_everything || i == kLayerInput) {
      fates[i] = Fate::kKept;
    }
  }
  return fates;
}

std::span<const RematPolicy> RematPolicies() { return kRematPolicies; }

Remat WithInputsOffloaded(Remat remat) {
  remat.offloaded |= Named({"decoder_layer_input"});
  return remat;
}

std::vector<Activation> ActivationsNamed(const std::string& name, Naming naming) {
  const std::array<TensorNames, kActivations> names = NamesGiven(naming);
  std::vector<Activation> activations;
  for (int i = 0; i < kActivations; ++i) {
    if ((names[i] & BitOf(Canonical(name))) != 0) activations.push_back(static_cast<Activation>(i));
  }
  return activations;
}

absl::StatusOr<Remat> ResolveRemat(const proto::Train& spec) {
  if (Canonical(spec.remat()) == "custom") return CustomRemat(spec);
  if (!spec.keep().empty() || !spec.offload().empty()) {
    return BadKey(spec.keep().empty() ? "workload.train.offload" : "workload.train.keep",
                  "keep and offload are read only with remat: custom",
                  "set remat to custom, or remove them");
  }
  const std::string name = spec.remat().empty() ? "full" : Canonical(spec.remat());
  std::vector<std::string> choices = {"custom"};
  for (const RematPolicy& policy : kRematPolicies) {
    if (name == policy.name) return policy.remat;
    choices.emplace_back(policy.name);
  }
  return BadKey("workload.train.remat",
                absl::StrCat("there is no remat policy ", Quoted(spec.remat())),
                SuggestFrom(spec.remat(), choices));
}

}  // namespace slicesim
