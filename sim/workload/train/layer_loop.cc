#include "sim/workload/train/layer_loop.h"

#include <algorithm>
#include <span>

#include "absl/container/inlined_vector.h"

namespace slicesim {
namespace {

using Frontier = absl::InlinedVector<NodeId, 8>;

// Returns the nodes with which the turn ends.
Frontier AddTurn(std::span<const Task> tasks, const Frontier& start, OpGraph& graph) {
  const auto chain = [&](Lane lane, const Frontier& from) {
    Frontier last = from;
    for (const Task& task : tasks) {
      if (task.lane == lane) last = {graph.AddNode(task.op, std::span(last.data(), last.size()))};
    }
    return last;
  };
  // Runs the lane from `from`, and makes `end` wait for it too.
  const auto beside = [&](Lane lane, const Frontier& from, Frontier& end) {
    const Frontier last = chain(lane, from);
    if (last != from) end.push_back(last[0]);
  };
  const Frontier ready = chain(Lane::kBefore, start);
  Frontier computed = chain(Lane::kCompute, ready);
  beside(Lane::kBeside, ready, computed);
  Frontier end = chain(Lane::kAfter, computed);
  for (const Lane lane : {Lane::kIci, Lane::kDcn, Lane::kPcie}) beside(lane, start, end);
  return chain(Lane::kStall, end);
}

}  // namespace

void LayerLoop::Run(const Pass& pass) {
  if (pass.empty()) return;
  ++turn_;
  Attach(pass);
}

void LayerLoop::Attach(const Pass& pass) {
  for (const Task& task : pass) tasks_.push_back({task.op, task.lane, turn_ + task.turn});
}

void LayerLoop::Drain() {
  for (const Task& task : tasks_) turn_ = std::max(turn_, task.turn);
}

void LayerLoop::AddNodesTo(OpGraph& graph) && {
  std::ranges::stable_sort(tasks_, {}, &Task::turn);
  Frontier frontier;
  for (auto first = tasks_.begin(); first != tasks_.end();) {
    const auto last = std::find_if(first, tasks_.end(),
                                   [&](const Task& task) { return task.turn != first->turn; });
    frontier = AddTurn({first, last}, frontier, graph);
    first = last;
  }
}

}  // namespace slicesim
