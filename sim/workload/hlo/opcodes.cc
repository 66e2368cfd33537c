#include "sim/workload/hlo/opcodes.h"

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace slicesim::hlo {
namespace {

constexpr std::pair<Role, const char*> kOpcodesByRole[] = {
    {Role::kFree,
     "add-dependency after-all bitcast constant domain get-dimension-size get-tuple-element "
     "opt-barrier parameter partition-id replica-id set-dimension-size tuple"},
    {Role::kStreaming,
     "abs acos acosh add and asin asinh atan2 atanh batch-norm-grad batch-norm-inference "
     "batch-norm-training bitcast-convert broadcast cbrt ceil clamp compare complex concatenate "
     "convert copy cosh cosine count-leading-zeros divide dynamic-reshape dynamic-slice "
     "dynamic-update-slice erf exponential exponential-minus-one floor gather imag iota is-finite "
     "log log-plus-one logistic map maximum minimum multiply negate not or pad popcnt power real "
     "reduce reduce-precision reduce-window remainder reshape reverse rng rng-bit-generator "
     "rng-get-and-update-state round-nearest-afz round-nearest-even rsqrt scatter select "
     "select-and-scatter shift-left shift-right-arithmetic shift-right-logical sign sine sinh "
     "slice sqrt stochastic-convert subtract tan tanh transpose xor"},
    {Role::kMatmul, "convolution dot ragged-dot scaled-dot"},
    {Role::kFusion, "fusion"},
    {Role::kCollective,
     "all-gather all-reduce all-to-all collective-broadcast collective-permute ragged-all-to-all "
     "reduce-scatter"},
    {Role::kTransfer, "infeed outfeed recv send"},
    {Role::kCall, "async call"},
    {Role::kWhile, "while"},
    {Role::kConditional, "conditional"},
};

}  // namespace

Role RoleOfOpcode(absl::string_view opcode) {
  static const auto kRoles = [] {
    absl::flat_hash_map<absl::string_view, Role> roles;
    for (const auto& [role, opcodes] : kOpcodesByRole) {
      for (const absl::string_view name : absl::StrSplit(opcodes, ' ')) roles[name] = role;
    }
    return roles;
  }();
  const auto found = kRoles.find(opcode);
  return found == kRoles.end() ? Role::kOpaque : found->second;
}

bool IsAnnotation(absl::string_view custom_call_target) {
  for (const absl::string_view note :
       {"AllocateBuffer", "AssumeGatherIndicesInBound", "AsyncCollectiveDone",
        "AsyncCollectiveStart", "ConcatBitcast", "GatherScatterIndicesBitpacked", "SliceId"}) {
    if (custom_call_target == note) return true;
  }
  return false;
}

bool IsHostCallback(absl::string_view custom_call_target) {
  return absl::EndsWith(custom_call_target, "python_cpu_callback");
}

bool Rearranges(absl::string_view opcode) {
  return opcode == "bitcast" || opcode == "convert" || opcode == "copy" || opcode == "reshape" ||
         opcode == "transpose";
}

bool Selects(absl::string_view opcode) {
  return opcode == "slice" || opcode == "dynamic-slice" || opcode == "gather";
}

}  // namespace slicesim::hlo
