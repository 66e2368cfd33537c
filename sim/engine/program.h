// An op graph made ready to run on one machine: its edges turned round, and its collectives
// planned.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/engine/plan_store.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

class Program {
 public:
  // A leg that some op may run.
  struct UsedLeg {
    GroupSetId groups;
    Leg* leg;
  };

  // The scenario and the store, which is of its machine, must outlive it.
  static absl::StatusOr<std::unique_ptr<const Program>> Create(const Scenario& scenario,
                                                               PlanStore& store);
  Program(const Program&) = delete;

  const Machine& machine() const { return scenario_.machine; }
  const OpGraph& graph() const { return scenario_.workload.graph; }
  const Epochs& epochs() const { return store_.epochs(); }
  const Op& OpOf(NodeId node) const { return graph().ops()[graph().OpOf(node)]; }

  // The nodes that wait for `node`.
  std::span<const NodeId> Followers(NodeId node) const { return followers_[node]; }

  // By group set, with devices in place of ranks. Empty for a set that no op uses.
  const std::vector<Groups>& device_groups() const { return device_groups_; }

  // These are for collectives.
  const Plan& PlanOf(OpId op) const { return *collectives_[op].plan; }
  bool CrossesDcn(OpId op) const { return collectives_[op].crosses_dcn; }
  // What a group runs if it starts while the network is in that state.
  const std::vector<Leg*>& LegsOf(OpId op, int group, int network) const;
  // What all groups run in that state, cohort by cohort. Empty for an op that is no collective.
  std::vector<Leg*> AllLegsOf(OpId op, int network) const;
  const std::vector<UsedLeg>& used_legs() const { return used_legs_; }

 private:
  struct PlannedOp {
    Plan* plan = nullptr;
    bool crosses_dcn = false;
    std::vector<LegsByCohort> legs;  // By network.
  };

  Program(const Scenario& scenario, PlanStore& store);
  absl::Status PlanOps();
  absl::StatusOr<PlannedOp> PlanOp(const Op& op);

  const Scenario& scenario_;
  PlanStore& store_;
  Groups followers_;
  std::vector<Groups> device_groups_;
  std::map<std::tuple<GroupSetId, Collective, std::string>, Plan*> plans_;
  std::vector<PlannedOp> collectives_;  // By op.
  std::vector<UsedLeg> used_legs_;
};

}  // namespace slicesim
