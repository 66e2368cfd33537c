// Routing and pricing depend only on the machine and the groups, so runs on one machine share them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "absl/status/statusor.h"
#include "collectives/plan.h"
#include "sim/engine/epochs.h"
#include "sim/graph/op_graph.h"

namespace slicesim {

// A machine under given faults, with the collectives that have been planned on it.
class PlanStore {
 public:
  static absl::StatusOr<std::shared_ptr<PlanStore>> Create(const Machine& machine,
                                                           std::span<const Fault> faults);
  PlanStore(const PlanStore&) = delete;

  const Machine& machine() const { return machine_; }
  const Epochs& epochs() const { return epochs_; }

  // `devices` are the op's groups. Two sets of groups of one graph never share a plan.
  Plan& PlanOf(const Op& op, const Groups& devices);

 private:
  explicit PlanStore(Machine machine);

  Machine machine_;
  Epochs epochs_;
  LoadTally scratch_;
  absl::node_hash_map<std::tuple<GroupSetId, Collective, std::string, Groups>, Plan> plans_;
};

// The stores of the healthy machines of recent runs. It changes no result, and its memory is
// bounded: when it is full, it starts afresh.
class RecentPlans {
 public:
  absl::StatusOr<std::shared_ptr<PlanStore>> On(const Machine& machine);

 private:
  std::vector<std::shared_ptr<PlanStore>> stores_;
  size_t heap_when_empty_ = 0;
};

}  // namespace slicesim
