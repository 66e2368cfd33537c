#include "sim/workload/train/lora.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/spelling.h"

namespace slicesim {
namespace {

constexpr unsigned BitFor(MatrixRole role) { return 1U << static_cast<int>(role); }

struct Target {
  const char* name;  // MaxText's.
  const char* hugging_face_name;
  unsigned roles;
};

constexpr Target kTargets[] = {
    {"query", "q_proj",
     BitFor(MatrixRole::kQuery) | BitFor(MatrixRole::kQueryLatent) |
         BitFor(MatrixRole::kAttentionGate)},
    {"key", "k_proj", BitFor(MatrixRole::kKey) | BitFor(MatrixRole::kKeyValueLatent)},
    {"value", "v_proj", BitFor(MatrixRole::kValue)},
    {"out", "o_proj", BitFor(MatrixRole::kAttentionOutput)},
    {"wi_0", "gate_proj", BitFor(MatrixRole::kInner0)},
    {"wi_1", "up_proj", BitFor(MatrixRole::kInner1)},
    {"wo", "down_proj", BitFor(MatrixRole::kFeedForwardOutput)},
};

absl::StatusOr<unsigned> RolesNamed(const std::string& name) {
  std::vector<std::string> choices;
  for (const Target& target : kTargets) {
    if (Canonical(name) == target.name || Canonical(name) == target.hugging_face_name)
      return target.roles;
    choices.insert(choices.end(), {target.name, target.hugging_face_name});
  }
  return BadKey("workload.train.lora.targets",
                absl::StrCat("there is no projection ", Quoted(name)), SuggestFrom(name, choices));
}

}  // namespace

double Lora::RankOn(const Matrix& matrix) const {
  return (targets & BitFor(matrix.role)) != 0 ? rank : 0;
}

std::vector<std::string> LoraTargetNames() {
  std::vector<std::string> names;
  for (const Target& target : kTargets) names.emplace_back(target.name);
  return names;
}

const char* LoraTargetOf(MatrixRole role) {
  for (const Target& target : kTargets) {
    if ((target.roles & BitFor(role)) != 0) return target.name;
  }
  return nullptr;
}

absl::StatusOr<Lora> ResolveLora(const proto::Train::Lora& spec) {
  if (!spec.has_rank())
    return BadKey("workload.train.lora", "lora has no rank", "add one, such as rank: 16");
  Lora lora{.rank = 1.0 * spec.rank()};
  if (spec.targets().empty()) {
    for (const Target& target : kTargets) lora.targets |= target.roles;
  }
  for (const std::string& name : spec.targets()) {
    ASSIGN_OR_RETURN(const unsigned roles, RolesNamed(name));
    lora.targets |= roles;
  }
  return lora;
}

double CountAdapterParameters(const Model& model, const Lora& lora) {
  return SumOverLayers(model, [&](const LayerSpec& layer) {
    double parameters = 0;
    for (const Matrix& matrix : MatricesOf(layer))
      parameters += AdapterWeights(matrix, lora.RankOn(matrix));
    return parameters;
  });
}

}  // namespace slicesim
