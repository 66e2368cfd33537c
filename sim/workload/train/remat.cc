#include "sim/workload/train/remat.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "proto/train.pb.h"

namespace slicesim {
namespace {

// A bit for each Activation.
using ActivationSet = unsigned;

constexpr ActivationSet Only(Activation activation) { return 1U << activation; }

constexpr ActivationSet kQkv = Only(kQuery) | Only(kKey) | Only(kValue);
constexpr ActivationSet kAttentionDots = kQkv | Only(kAttentionOutput);
constexpr ActivationSet kMlpwi = Only(kMlpGate) | Only(kMlpInner);
constexpr ActivationSet kAllDots = kAttentionDots | kMlpwi | Only(kExpertOutput);

constexpr Remat Fates(ActivationSet kept, ActivationSet offloaded = 0) {
  Remat fates{};
  for (int i = 0; i < kActivations; ++i) {
    const ActivationSet bit = Only(static_cast<Activation>(i));
    fates[i] = (offloaded & bit) != 0                  ? Fate::kOffloaded
               : (kept & bit) != 0 || i == kLayerInput ? Fate::kKept
                                                       : Fate::kRecomputed;
  }
  return fates;
}

constexpr RematPolicy kRematPolicies[] = {
    {"none", Fates(kAllDots | Only(kAttentionResult) | Only(kUnnamed))},
    {"minimal_with_context", Fates(kAllDots | Only(kAttentionResult))},
    {"minimal_flash", Fates(kAllDots | Only(kAttentionResult))},
    {"minimal", Fates(kAllDots)},
    {"save_dot_with_context_except_mlp", Fates(kAttentionDots | Only(kAttentionResult))},
    {"save_dot_except_mlpwi", Fates(kAttentionDots | Only(kExpertOutput))},
    {"save_dot_except_mlp", Fates(kAttentionDots)},
    {"save_qkv_proj", Fates(kQkv)},
    {"save_out_proj", Fates(Only(kAttentionOutput))},
    {"full", Fates(0)},
    {"minimal_offloaded", Fates(0, kAllDots)},
    {"qkv_proj_offloaded", Fates(0, kQkv)},
};

struct TensorName {
  const char* name;
  ActivationSet activations;
};

constexpr TensorName kTensorNames[] = {
    {"decoder_layer_input", Only(kLayerInput)},
    {"query_proj", Only(kQuery)},
    {"key_proj", Only(kKey)},
    {"value_proj", Only(kValue)},
    {"qkv_proj", kQkv},
    {"context", Only(kAttentionResult)},
    {"out_proj", Only(kAttentionOutput)},
    {"mlpwi", kMlpwi},
    {"mlpwi_0", Only(kMlpGate)},
    {"mlpwi_1", Only(kMlpInner)},
    {"mlpwo", Only(kExpertOutput)},
};

template <typename Row, size_t kRows>
absl::StatusOr<const Row*> FindRow(const Row (&table)[kRows], const std::string& key,
                                   const std::string& name, absl::string_view noun,
                                   std::vector<std::string> choices = {}) {
  for (const Row& row : table) {
    if (Canonical(name) == row.name) return &row;
    choices.emplace_back(row.name);
  }
  return BadKey(key, absl::StrCat("there is no ", noun, " ", Quoted(name)),
                SuggestFrom(name, choices));
}

absl::StatusOr<ActivationSet> NamedActivations(
    const std::string& key, const google::protobuf::RepeatedPtrField<std::string>& names) {
  ActivationSet set = 0;
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const TensorName* tensor, FindRow(kTensorNames, key, name, "tensor"));
    set |= tensor->activations;
  }
  return set;
}

absl::StatusOr<Remat> CustomRemat(const proto::Train& spec) {
  ASSIGN_OR_RETURN(const ActivationSet kept, NamedActivations("workload.train.keep", spec.keep()));
  ASSIGN_OR_RETURN(const ActivationSet offloaded,
                   NamedActivations("workload.train.offload", spec.offload()));
  for (const std::string& name : spec.offload()) {
    if (std::ranges::count(spec.keep(), Canonical(name), Canonical) == 0) continue;
    return BadKey("workload.train.offload",
                  absl::StrCat(Quoted(name), " is both kept and offloaded"),
                  "list it under one of keep and offload");
  }
  return Fates(kept, offloaded);
}

}  // namespace

std::span<const RematPolicy> RematPolicies() { return kRematPolicies; }

absl::StatusOr<Remat> ResolveRemat(const proto::Train& spec) {
  if (Canonical(spec.remat()) == "custom") return CustomRemat(spec);
  if (!spec.keep().empty() || !spec.offload().empty()) {
    return BadKey(spec.keep().empty() ? "workload.train.offload" : "workload.train.keep",
                  "keep and offload are read only with remat: custom",
                  "set remat to custom, or remove them");
  }
  ASSIGN_OR_RETURN(const RematPolicy* policy, FindRow(kRematPolicies, "workload.train.remat",
                                                      spec.remat().empty() ? "full" : spec.remat(),
                                                      "remat policy", {"custom"}));
  return policy->fates;
}

}  // namespace slicesim
