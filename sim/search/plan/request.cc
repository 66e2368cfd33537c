#include "sim/search/plan/request.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "base/yaml/path.h"
#include "sim/workload/train/parallelism.h"

namespace slicesim {
namespace {

// A power of two of sequences can be split in the most ways.
int DefaultGlobalBatch(int sequence_length) {
  constexpr double kTokensPerStep = 4 << 20;
  return 1 << std::max(0L, std::lround(std::log2(kTokensPerStep / sequence_length)));
}

absl::Status RefuseKeysOfTheSearch(const ScenarioFile& base) {
  const auto refuse = [&](std::initializer_list<const char*> path, const char* fix) {
    if (!Gives(base, path)) return absl::OkStatus();
    const std::string key = absl::StrJoin(path, ".");
    return BadKey(key, absl::StrCat("plan does not take ", key), fix);
  };
  for (const char* key : {"accelerator_type", "generation", "topology", "wrap"})
    RETURN_IF_ERROR(refuse({"slice", key}, "name the machine with --machine"));
  RETURN_IF_ERROR(refuse({"slice", "node_count"}, "use --max-slices"));
  for (const char* key : {"ici", "dcn", "placement", "devices", "allow_split_physical_axes"})
    RETURN_IF_ERROR(refuse({"mesh", key}, "list in mesh.axes the axes that plan may use"));
  RETURN_IF_ERROR(refuse({"workload", "train", "per_device_batch"}, "use --global-batch"));
  RETURN_IF_ERROR(refuse({"job", "steps"}, "use --tokens"));
  for (const char* key : {"faults", "sweep", "measured"})
    RETURN_IF_ERROR(refuse({key}, "save a plan's scenario, and add it there"));
  return absl::OkStatus();
}

absl::Status CheckAllowedAxes(const proto::Mesh& mesh) {
  const std::vector<std::string> roles(std::begin(kRoleNames), std::end(kRoleNames));
  for (const std::string& axis : mesh.axes()) {
    if (std::ranges::count(roles, axis) > 0) continue;
    return BadKey("mesh.axes", "the axis " + Quoted(axis) + " has no role in a training step",
                  SuggestFrom(axis, roles));
  }
  return absl::OkStatus();
}

absl::Status CheckBase(const ScenarioFile& base) {
  RETURN_IF_ERROR(RefuseKeysOfTheSearch(base));
  if (!base.spec.workload().train().has_sequence_length() || !base.spec.job().has_tokens()) {
    return BadInput("a --set has replaced the sequence length or the tokens",
                    "set the keys below workload.train and job one by one");
  }
  return CheckAllowedAxes(base.spec.mesh());
}

}  // namespace

double Limits::ShareUsedBy(double seconds, double usd) const {
  return std::max(within ? seconds / within->value() : 0, budget ? usd / *budget : 0);
}

absl::Status CompleteBase(ScenarioFile& base) {
  if (const absl::Status checked = CheckBase(base); !checked.ok())
    return Locate(checked, base.tree);
  proto::Train& train = *base.spec.mutable_workload()->mutable_train();
  if (!train.has_global_batch())
    train.set_global_batch(DefaultGlobalBatch(train.sequence_length()));
  return absl::OkStatus();
}

bool Gives(const ScenarioFile& base, std::initializer_list<const char*> path) {
  const YamlNode* node = &base.tree;
  for (const char* key : path) {
    node = node->Find(key);
    if (node == nullptr || node->kind == YamlNode::Kind::kNull) return false;
  }
  return true;
}

}  // namespace slicesim
