#include "sim/engine/program.h"

#include "absl/container/flat_hash_set.h"
#include "base/errors.h"

namespace slicesim {
namespace {

Groups FollowersIn(const OpGraph& graph) {
  std::vector<std::pair<int, int>> edges;
  for (NodeId node = 0; node < graph.nodes(); ++node) {
    for (const NodeId before : graph.After(node)) edges.emplace_back(before, node);
  }
  return Groups::FromPairs(graph.nodes(), edges);
}

}  // namespace

Program::Program(const Scenario& scenario, PlanStore& store)
    : scenario_(scenario),
      store_(store),
      followers_(FollowersIn(graph())),
      device_groups_(graph().group_sets().size()) {}

absl::StatusOr<std::unique_ptr<const Program>> Program::Create(const Scenario& scenario,
                                                               PlanStore& store) {
  std::unique_ptr<Program> program(new Program(scenario, store));
  if (const absl::Status status = program->PlanOps(); !status.ok())
    return Blame("workload", status);
  return program;
}

absl::Status Program::PlanOps() {
  absl::flat_hash_set<const Leg*> seen;
  for (const Op& op : graph().ops()) {
    collectives_.emplace_back();
    if (op.work != Work::kCollective) continue;
    ASSIGN_OR_RETURN(collectives_.back(), PlanOp(op));
    for (int network = 0; network < epochs().networks.size(); ++network) {
      for (Leg* leg : AllLegsOf(static_cast<OpId>(collectives_.size()) - 1, network)) {
        if (seen.insert(leg).second) used_legs_.push_back({op.groups, leg});
      }
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Program::PlannedOp> Program::PlanOp(const Op& op) {
  if (device_groups_[op.groups].empty()) {
    device_groups_[op.groups] =
        graph().group_sets()[op.groups].ranks.Mapped(scenario_.mesh.devices());
  }
  Plan*& plan = plans_[{op.groups, op.collective, op.algorithm}];
  if (plan == nullptr) plan = &store_.PlanOf(op, device_groups_[op.groups]);
  PlannedOp planned{plan, plan->CrossesDcn()};
  for (const Network& network : epochs().networks) {
    ASSIGN_OR_RETURN(planned.legs.emplace_back(), plan->Choose(network, op.size));
  }
  return planned;
}

const std::vector<Leg*>& Program::LegsOf(OpId op, int group, int network) const {
  return collectives_[op].legs[network][PlanOf(op).SeatOf(group).cohort];
}

std::vector<Leg*> Program::AllLegsOf(OpId op, int network) const {
  std::vector<Leg*> all;
  if (collectives_[op].plan == nullptr) return all;
  for (const std::vector<Leg*>& legs : collectives_[op].legs[network])
    all.insert(all.end(), legs.begin(), legs.end());
  return all;
}

}  // namespace slicesim
