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
  Unroller(std::vector<Routine> routines, OpGraph& graph)
      : routines_(std::move(routines)), op_ids_(routines_.size()), graph_(graph) {}

  // Returns the node that ends it.
  NodeId Run(int routine, NodeId start) {
    std::vector<NodeId> ends;
    for (const Step& step : routines_[routine].steps) {
      const Nodes after = WaitsOf(step, ends, start);
      ends.push_back(step.op < 0 ? Call(step, Join(after))
                                 : graph_.AddNode(IdOf(routine, step.op), after));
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

  OpId IdOf(int routine, int op) {
    std::vector<OpId>& ids = op_ids_[routine];
    if (op == ids.size()) ids.push_back(graph_.AddOp(std::move(routines_[routine].ops[op])));
    return ids[op];
  }

  std::vector<Routine> routines_;
  std::vector<std::vector<OpId>> op_ids_;  // By routine and op, from its first run on.
  std::optional<OpId> join_;
  OpGraph& graph_;
};

}  // namespace

void Unroll(std::vector<Routine> routines, int entry, OpGraph& graph) {
  Unroller(std::move(routines), graph).Run(entry, kAtOnce);
}

}  // namespace slicesim::hlo
