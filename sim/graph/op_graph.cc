#include "sim/graph/op_graph.h"

#include <map>

#include "absl/hash/hash.h"

namespace slicesim {
const char* KindName(const Op& op) {
  switch (op.work) {
    case Work::kCompute:
      return "compute";
    case Work::kBubble:
      return "bubble";
    case Work::kSparse:
      return "sparse_core";
    case Work::kInput:
      return "input";
    case Work::kCollective:
      break;
  }
  return NameOf(op.collective);
}

Flops FlopsOf(const Op& op) {
  Flops flops;
  if (op.work != Work::kCompute) return flops;
  for (const Kernel& kernel : op.kernels) {
    if (!kernel.only_moves) flops += kernel.count * kernel.flops;
  }
  return flops;
}

GroupSetId OpGraph::GroupsOver(const Mesh& mesh, const std::vector<int>& axes) {
  const auto [known, is_new] = sets_over_.try_emplace(axes);
  if (is_new) known->second = Intern(mesh, mesh.GroupsOver(axes), axes);
  return known->second;
}

GroupSetId OpGraph::ShiftOver(const Mesh& mesh, const std::vector<int>& axes, int shift) {
  const auto [known, is_new] = shifts_over_.try_emplace({axes, shift});
  if (is_new) known->second = Intern(mesh, ShiftPairs(mesh.GroupsOver(axes), shift), axes);
  return known->second;
}

GroupSetId OpGraph::ListedGroups(const Mesh& mesh, Groups ranks) {
  const std::vector<int> axes = mesh.AxesSpanned(ranks);
  return Intern(mesh, std::move(ranks), axes);
}

GroupSetId OpGraph::Intern(const Mesh& mesh, Groups ranks, const std::vector<int>& axes) {
  std::vector<GroupSetId>& alike = sets_by_hash_[{absl::HashOf(ranks), axes}];
  for (const GroupSetId id : alike) {
    if (group_sets_[id].ranks == ranks) return id;
  }
  alike.push_back(static_cast<GroupSetId>(group_sets_.size()));
  GroupSet& set = group_sets_.emplace_back(GroupSet{std::move(ranks)});
  for (const int axis : axes) set.over.push_back(mesh.axes()[axis].name);
  return alike.back();
}

void OpGraph::RunPermutesInStep(const Mesh& mesh, absl::FunctionRef<bool(OpId)> applies) {
  std::map<GroupSetId, GroupSetId> cycles_of_pairs;
  for (OpId id = 0; id < ops_.size(); ++id) {
    Op& op = ops_[id];
    if (op.work != Work::kCollective || op.collective != Collective::kPermute ||
        group_sets_[op.groups].ranks.size() != mesh.ranks() || !applies(id))
      continue;
    const auto [cycles, is_new] = cycles_of_pairs.try_emplace(op.groups, group_sets_.size());
    if (is_new)
      group_sets_.push_back({CyclesOf(group_sets_[op.groups].ranks), group_sets_[op.groups].over});
    op.groups = cycles->second;
    op.collective = Collective::kShift;
  }
}

OpId OpGraph::AddOp(Op op) {
  ops_.push_back(std::move(op));
  return static_cast<OpId>(ops_.size()) - 1;
}

NodeId OpGraph::AddNode(OpId op, std::span<const NodeId> after) {
  op_of_node_.push_back(op);
  after_.Add(after);
  return nodes() - 1;
}

std::vector<int64_t> OpGraph::Executions() const {
  if (!executions_.empty()) return executions_;
  std::vector<int64_t> executions(ops_.size());
  for (const OpId op : op_of_node_) executions[op] += repeat_;
  return executions;
}

}  // namespace slicesim
