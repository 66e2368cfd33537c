#include "sim/workload/train/layer_loop.h"

#include <algorithm>
#include <span>

#include "absl/container/inlined_vector.h"

namespace slicesim {
namespace {

using Frontier = absl::InlinedVector<NodeId, 8>;

// Returns the nodes with which the turn ends.
Frontier AddTurn(std::span<const Task> tasks, const Frontier& start, OpGraph& graph) {
  const auto chain = [&](Slot slot, const Frontier& from) {
    Frontier last = from;
    for (const Task& task : tasks) {
      if (task.slot != slot) continue;
      last = {graph.AddNode(task.op, std::span(last.data(), last.size()))};
      graph.mutable_ops()[task.op].layers.push_back(task.layer);
    }
    return last;
  };
  // Runs the slot from `from`, and makes `end` wait for it too.
  const auto beside = [&](Slot slot, const Frontier& from, Frontier& end) {
    const Frontier last = chain(slot, from);
    if (last != from) end.push_back(last[0]);
  };
  const Frontier ready = chain(Slot::kBefore, start);
  Frontier computed = chain(Slot::kCompute, ready);
  beside(Slot::kBeside, ready, computed);
  Frontier end = chain(Slot::kAfter, computed);
  for (const Slot slot : {Slot::kIci, Slot::kDcn, Slot::kPcie}) beside(slot, start, end);
  return end;
}

}  // namespace

int LayerLoop::Run(const Pass& pass, int layer) {
  if (pass.empty()) return turn_;
  ++turn_;
  layer_ = layer;
  Attach(pass);
  return turn_;
}

void LayerLoop::Attach(const Pass& pass) {
  for (const Task& task : pass) tasks_.push_back({task.op, task.slot, turn_ + task.turn, layer_});
}

void LayerLoop::Drain() {
  for (const Task& task : tasks_) turn_ = std::max(turn_, task.turn);
}

void LayerLoop::AddTo(OpGraph& graph) && {
  Drain();
  std::ranges::stable_sort(tasks_, {}, &Task::turn);
  std::vector<NodeId> first_nodes;  // By turn, and one more for the end.
  Frontier frontier;
  auto first = tasks_.begin();
  for (int turn = 0; turn <= turn_; ++turn) {
    const auto last =
        std::find_if(first, tasks_.end(), [&](const Task& task) { return task.turn != turn; });
    first_nodes.push_back(graph.nodes());
    frontier = AddTurn({first, last}, frontier, graph);
    first = last;
  }
  first_nodes.push_back(graph.nodes());
  for (const Buffer& buffer : buffers_) {
    const NodeId made_by = first_nodes[buffer.made_by];
    graph.AddBuffer({buffer.part, buffer.size, made_by,
                     std::max(made_by, first_nodes[buffer.last_read_by + 1] - 1)});
  }
}

}  // namespace slicesim
