#include "sim/workload/hlo/routine.h"

#include <algorithm>
#include <optional>

namespace slicesim::hlo {
namespace {

// Stands for the start of the program, where there is nothing to wait for.
constexpr NodeId kAtOnce = -1;

using Nodes = absl::InlinedVector<NodeId, 4>;

class Unroller {
 public:
  Unroller(const std::vector<Routine>& routines, std::vector<Op> ops, OpGraph& graph)
      : routines_(routines), ops_(std::move(ops)), op_ids_(ops_.size()), graph_(graph) {}

  // Returns the node that ends it.
  NodeId Run(int routine, NodeId start) {
    std::vector<NodeId> ends;
    for (const Step& step : routines_[routine].steps) {
      const Nodes after = WaitsOf(step, ends, start);
      ends.push_back(step.op < 0 ? Call(step, Join(after)) : graph_.AddNode(IdOf(step.op), after));
    }
    return ends.empty() ? start : ends.back();
  }

 private:
  static Nodes WaitsOf(const Step& step, const std::vector<NodeId>& ends, NodeId start) {
    Nodes after;
    for (const int earlier : step.after) {
      if (ends[earlier] != start) after.push_back(ends[earlier]);
    }
    if (after.empty() && start != kAtOnce) after.push_back(start);
    std::ranges::sort(after);
    after.erase(std::unique(after.begin(), after.end()), after.end());
    return after;
  }

  NodeId Call(const Step& step, NodeId node) {
    for (double pass = 0; pass < step.passes; ++pass) {
      for (const int callee : step.calls) node = Run(callee, node);
    }
    return node;
  }

  // One node for many keeps the edges between two passes linear in their ops.
  NodeId Join(const Nodes& nodes) {
    if (nodes.size() <= 1) return nodes.empty() ? kAtOnce : nodes[0];
    if (!join_) join_ = graph_.AddOp({.name = "join", .named = false});
    return graph_.AddNode(*join_, nodes);
  }

  OpId IdOf(int row) {
    if (!op_ids_[row]) op_ids_[row] = graph_.AddOp(std::move(ops_[row]));
    return *op_ids_[row];
  }

  const std::vector<Routine>& routines_;
  std::vector<Op> ops_;
  std::vector<std::optional<OpId>> op_ids_;  // By row, from its first run on.
  std::optional<OpId> join_;
  OpGraph& graph_;
};

}  // namespace

void Unroll(const std::vector<Routine>& routines, int entry, std::vector<Op> ops, OpGraph& graph) {
  Unroller(routines, std::move(ops), graph).Run(entry, kAtOnce);
}

}  // namespace slicesim::hlo
