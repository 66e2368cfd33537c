// A training step as a software-pipelined loop, which is how XLA runs scanned layers. One turn runs
// one layer, beside the transfers for the layers before and after it. The next turn starts when all
// of that has ended.
#pragma once

#include <span>
#include <vector>

#include "sim/graph/op_graph.h"

namespace slicesim {

// The ops in one slot of a turn run one after another:
//
//   kBefore -> | kCompute | -> kAfter  |
//              | kBeside  |            |
//   kIci ----------------------------- |
//   kDcn ----------------------------- |
//   kPcie ---------------------------- |
enum class Slot { kBefore, kCompute, kBeside, kAfter, kIci, kDcn, kPcie };

struct Task {
  OpId op;
  Slot slot;
  int turn = 0;    // From that of the layer to which it belongs: -1 is a prefetch.
  int layer = -1;  // That layer's number, which the loop fills in.
};

inline constexpr int kLongestPrefetch = 2;

// All that one layer causes on its way forward, or on its way backward.
using Pass = std::vector<Task>;

// Ops that run one after another.
struct Chain {
  Seconds length;
  Seconds waiting;  // The part of it that is not in the slot kCompute.
};

class LayerLoop {
 public:
  // Gives the pass the next turn, and returns that turn. `layer` is a Turn's `number`.
  int Run(const Pass& pass, int layer = -1);
  // Adds to the pass that ran last.
  void Attach(const Pass& pass);
  // Makes the next pass wait for everything so far.
  void Drain();
  // The buffer's steps are turns that Run returned.
  void Hold(const Buffer& buffer) { buffers_.push_back(buffer); }

  void AddTo(OpGraph& graph) &&;

  std::span<const Task> tasks() const { return tasks_; }
  // Of the nodes that AddTo would add, at a small part of its cost.
  Chain LongestChain(std::span<const Seconds> time_by_op) const;

 private:
  std::vector<Task> tasks_;  // With turns counted from the start.
  std::vector<Buffer> buffers_;
  int turn_ = kLongestPrefetch;
  int layer_ = -1;  // Of the pass that ran last.
};

}  // namespace slicesim
