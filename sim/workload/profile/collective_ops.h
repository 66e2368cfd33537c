// The op that simulates a profile's collective on the scenario's machine.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/graph/op_graph.h"
#include "sim/workload/hlo/ranks.h"
#include "sim/workload/profile/instruction.h"

namespace slicesim::profile {

class CollectiveOps {
 public:
  // `instructions` are those of the module. With `as_recorded`, the program's devices lie where the
  // profile says that they did, if it does. Refuses a program for another number of devices.
  static absl::StatusOr<CollectiveOps> Match(std::span<const Instruction> instructions,
                                             const Program& program, bool as_recorded,
                                             const Machine& machine, const Mesh& mesh);

  // For a whole collective or a start. It has no name, and its groups are added to `graph`. Nothing
  // if the profile does not tell its kind, its size or its groups.
  absl::StatusOr<std::optional<Op>> Lower(const Instruction& instruction, OpGraph& graph);

  bool is_placed_as_recorded() const { return !recorded_ranks_.empty(); }
  bool assumes_dcn_peers() const { return assumes_dcn_peers_; }

 private:
  CollectiveOps(hlo::Ranks ranks, const Mesh& mesh) : ranks_(std::move(ranks)), mesh_(&mesh) {}

  absl::StatusOr<Groups> GroupsOf(const Instruction& instruction);
  absl::StatusOr<Groups> GroupsOverDcn(const Instruction& send);
  Groups GroupsByRatio(const Instruction& instruction) const;

  hlo::Ranks ranks_;
  const Mesh* mesh_;
  std::vector<int> recorded_ranks_;  // By place in the program's order; empty if it is the mesh's.
  bool assumes_dcn_peers_ = false;
};

}  // namespace slicesim::profile
