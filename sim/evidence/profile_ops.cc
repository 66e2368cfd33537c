#include "sim/evidence/profile_ops.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/yaml/path.h"
#include "sim/scenario/scenario.h"

namespace slicesim {
namespace {

// Of a run. The fit weighs all measurements alike, so many slight ops would outvote the long ones.
constexpr double kLeastOpShare = 0.005;

// Nothing for a kernel that touches neither the matrix unit nor HBM: no constant describes it.
std::optional<Seconds> TimeToPredict(const MeasuredOp& op) {
  if (!op.kernel) return op.transfer;
  const bool is_described = op.kernel->flops > Flops() || op.kernel->bytes > Bytes();
  return is_described ? std::optional(op.time) : std::nullopt;
}

absl::StatusOr<Workload> WorkloadOf(const ScenarioFile& file) {
  absl::StatusOr<Scenario> scenario = BuildScenario(file.spec, file.folder);
  if (!scenario.ok()) return Locate(scenario.status(), file.tree);
  return std::move(scenario->workload);
}

absl::Status AddOpsOfModule(NamedScenario whole, const std::string& module,
                            std::vector<NamedScenario>& ops) {
  whole.file.spec.mutable_workload()->mutable_profile()->set_module(module);
  ASSIGN_OR_RETURN(const Workload workload, WorkloadOf(whole.file));
  const std::vector<int64_t> executions = workload.graph.Executions();
  const Seconds least = kLeastOpShare * Seconds(workload.profile->figures.measured_seconds());
  for (OpId id = 0; id < executions.size(); ++id) {
    const std::optional<Seconds> time = TimeToPredict(workload.profile->ops[id]);
    if (!time || *time * executions[id] < least) continue;
    const Op& op = workload.graph.ops()[id];
    NamedScenario& added = ops.emplace_back(whole);
    absl::StrAppend(&added.name, ":", module, "/", op.name);
    added.file.spec.mutable_workload()->mutable_profile()->set_op(op.name);
    added.file.spec.mutable_measured()->set_time(time->value());
    added.file.spec.mutable_measured()->set_source(absl::StrCat(whole.name, ": ", op.source));
  }
  return absl::OkStatus();
}

absl::Status AddOpsOfProfile(const NamedScenario& whole, std::vector<NamedScenario>& ops) {
  std::vector<std::string> modules = {whole.file.spec.workload().profile().module()};
  if (modules[0].empty()) {
    ASSIGN_OR_RETURN(const Workload workload, WorkloadOf(whole.file));
    modules = workload.profile->modules;
  }
  const size_t before = ops.size();
  for (const std::string& module : modules) RETURN_IF_ERROR(AddOpsOfModule(whole, module, ops));
  if (ops.size() > before) return absl::OkStatus();
  return BadInput(whole.name + ": the profile counts the work of none of its longer ops",
                  "choose another workload.profile.module, or give Pallas kernels a cost_estimate");
}

}  // namespace

absl::StatusOr<std::vector<NamedScenario>> WithOpsOfProfiles(std::vector<NamedScenario> scenarios) {
  std::vector<NamedScenario> expanded;
  for (NamedScenario& scenario : scenarios) {
    const proto::Scenario& spec = scenario.file.spec;
    if (spec.workload().has_profile() && spec.workload().profile().op().empty() &&
        !spec.has_measured()) {
      RETURN_IF_ERROR(AddOpsOfProfile(scenario, expanded));
    } else {
      expanded.push_back(std::move(scenario));
    }
  }
  return expanded;
}

}  // namespace slicesim
