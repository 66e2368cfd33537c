#include "sim/workload/train/layer_loop.h"

#include <algorithm>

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

// The time that the ops of one turn take in each slot.
class TurnTimes {
 public:
  void Add(Slot slot, Seconds time) { by_slot_[static_cast<int>(slot)] += time; }

  // Through the nodes that AddTurn makes.
  Chain LongestChain() const {
    const Seconds compute = Of(Slot::kCompute);
    const Seconds around = Of(Slot::kBefore) + Of(Slot::kAfter);
    const Seconds traffic =
        std::max({around + Of(Slot::kBeside), Of(Slot::kIci), Of(Slot::kDcn), Of(Slot::kPcie)});
    return traffic > around + compute ? Chain{traffic, traffic} : Chain{around + compute, around};
  }

 private:
  Seconds Of(Slot slot) const { return by_slot_[static_cast<int>(slot)]; }

  Seconds by_slot_[static_cast<int>(Slot::kPcie) + 1];
};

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

Chain LayerLoop::LongestChain(std::span<const Seconds> time_by_op) const {
  std::vector<TurnTimes> turns(turn_ + 1);
  for (const Task& task : tasks_) {
    if (task.turn >= turns.size()) turns.resize(task.turn + 1);
    turns[task.turn].Add(task.slot, time_by_op[task.op]);
  }
  Chain whole;
  for (const TurnTimes& turn : turns) {
    const Chain chain = turn.LongestChain();
    whole = {whole.length + chain.length, whole.waiting + chain.waiting};
  }
  return whole;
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
