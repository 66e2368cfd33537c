#include "sim/scenario/scenario.h"

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "proto/scenario.pb.h"
#include "sim/workload/hlo/lower_hlo.h"
#include "sim/workload/ops/op_list.h"
#include "sim/workload/profile/lower_profile.h"
#include "sim/workload/serve/server.h"
#include "sim/workload/train/lower_train.h"
#include "topology/mesh_builder.h"

namespace slicesim {
namespace {

absl::StatusOr<Workload> LowerWorkload(const proto::Scenario& scenario, const std::string& folder,
                                       const Machine& machine, const Mesh& mesh) {
  const proto::Workload& spec = scenario.workload();
  const bool lists_ops = !spec.ops().empty();
  const int kinds = std::ranges::count(
      std::array{lists_ops, spec.has_train(), spec.has_serve(), spec.has_hlo(), spec.has_profile()},
      true);
  if (kinds != 1) {
    return BadKey(
        "workload",
        kinds == 0 ? "the scenario has no workload" : "the workload is of more than one kind",
        "give one of workload.ops, workload.train, workload.serve, workload.hlo and "
        "workload.profile");
  }
  if (!lists_ops && spec.has_repeat()) {
    return BadKey("workload.repeat", "repeat applies only to workload.ops",
                  "remove it, or use job.steps for a long run");
  }
  if (spec.has_hlo()) return LowerHlo(spec.hlo(), folder, machine, mesh);
  if (spec.has_profile()) return LowerProfile(scenario, folder, machine, mesh);
  if (spec.has_serve()) return LowerServe(spec.serve(), folder, machine, mesh);
  if (spec.has_train()) return LowerTrain(spec.train(), machine, mesh);
  return LowerOpList(spec, machine.hardware(), mesh);
}

// Whether the user wrote out the op's ranks. Such a permute is timed pair by pair.
bool ListsRanks(const proto::Op& spec) { return !spec.pairs().empty() || !spec.groups().empty(); }

// A server's steps are timed once, so nothing may change while it runs.
absl::Status CheckServedScenario(const proto::Scenario& spec) {
  if (spec.has_job())
    return BadKey("job", "a server has no checkpoints or steps to repeat", "remove job");
  for (int i = 0; i < spec.faults_size(); ++i) {
    if (spec.faults(i).at() == 0 && !spec.faults(i).has_until()) continue;
    return BadKey(absl::StrCat("faults[", i, "]"),
                  "in serving, a fault that starts or ends during the run is not modelled",
                  "remove at and until");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Scenario> BuildScenario(const proto::Scenario& spec, const std::string& folder) {
  ASSIGN_OR_RETURN(Machine machine, BuildMachine(spec.slice(), spec.hardware()));
  ASSIGN_OR_RETURN(Mesh mesh, BuildMesh(spec.mesh(), machine));
  ASSIGN_OR_RETURN(Workload workload, LowerWorkload(spec, folder, machine, mesh));
  if (workload.server) {
    RETURN_IF_ERROR(CheckServedScenario(spec));
    PriceSteps(*workload.server, machine.hardware(), workload.graph);
  } else {
    Price(CostModel(machine.hardware(), workload.software), workload.graph);
  }
  ASSIGN_OR_RETURN(std::vector<Fault> faults, BuildFaults(spec, machine));
  const std::vector<int> entries = EntriesOfOps(spec.workload());
  workload.graph.RunPermutesInStep(mesh, [&](OpId op) {
    return entries.empty() || !ListsRanks(spec.workload().ops(entries[op]));
  });
  return Scenario{std::move(machine), std::move(mesh), std::move(workload), std::move(faults)};
}

}  // namespace slicesim
