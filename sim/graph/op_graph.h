// The one program that every device runs: kernels, collectives and buffers. Every workload lowers
// to it. A lowering describes the work, and leaves its times to the cost model.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "base/units.h"
#include "collectives/collective.h"
#include "sim/graph/buffer.h"
#include "sim/graph/kernel.h"
#include "topology/groups.h"
#include "topology/mesh.h"

namespace slicesim {

using GroupSetId = int;
using OpId = int;
using NodeId = int;

// The groups that run a collective at once. A rank that is in none skips the op. A rank is in one
// group at most, except in a permute, where it may be the sender of one and the receiver of
// another.
struct GroupSet {
  Groups ranks;
  std::vector<std::string> over;  // The mesh axes along which they lie.
};

enum class Work {
  kCompute,     // Takes the device for `duration`. A device runs one at a time, the earliest node
                // first.
  kBubble,      // The same, but counts as idle.
  kSparse,      // Takes its SparseCores in the same way, beside everything else.
  kInput,       // Takes the device's host for `duration`, beside everything else.
  kCollective,  // Starts when its whole group is ready, and runs beside everything else.
};

// What a collective carries, which decides how well kernels run beside it.
enum class Cargo { kUnknown, kWeightsOverIci, kWeightsOverDcn, kTensorActivations };

// One row of the result. Many nodes may execute it, such as one for each layer.
struct Op {
  std::string name;
  bool named = true;   // False if `name` was made from the op's position.
  std::string source;  // Where in the user's program it comes from, if that is known.
  Work work = Work::kCompute;

  std::vector<Kernel> kernels;  // They run one after another.
  Seconds stated;               // A time that the workload gives, besides theirs.

  Collective collective = Collective::kAllReduce;
  Bytes size;  // The whole buffer on one device.
  GroupSetId groups = 0;
  std::string algorithm;  // A name in the algorithm table; empty for `auto`.
  Cargo cargo = Cargo::kUnknown;

  // For timelines: the model's layer of each node that runs it, or -1. Empty without a model.
  std::vector<int> layers;

  // Price sets these three.
  Seconds duration;  // Of all but a collective, on a healthy device or host.
  Seconds padding;   // What padding adds to `duration`.
  // The share of their speed that a device's kernels keep while this collective runs on it.
  double overlap = 1;
};

// The matrix unit's FLOPs in one execution on one device. A bubble computes nothing of use.
Flops FlopsOf(const Op& op);

// "all_reduce", "compute", "bubble", "sparse_core" or "input".
const char* KindName(const Op& op);

class OpGraph {
 public:
  // Each of these returns the same id for the same groups.
  GroupSetId GroupsOver(const Mesh& mesh, const std::vector<int>& axes);
  // For a permute: each rank sends to the one `shift` places on in its group, cyclically.
  GroupSetId ShiftOver(const Mesh& mesh, const std::vector<int>& axes, int shift);
  // For kOffload and kReload.
  GroupSetId EachDevice(const Mesh& mesh) { return GroupsOver(mesh, {}); }
  // For a permute the groups are {sender, receiver}, and the two differ.
  GroupSetId ListedGroups(const Mesh& mesh, Groups ranks);

  OpId AddOp(Op op);
  // One execution of `op`, which waits for the nodes in `after`. Those may be added later, but
  // must not form a cycle.
  NodeId AddNode(OpId op, std::span<const NodeId> after);
  NodeId AddNode(OpId op, std::initializer_list<NodeId> after) {
    return AddNode(op, std::span(after.begin(), after.size()));
  }

  // Of the permutes in which every rank sends and to which it `applies`, makes each cycle of pairs
  // one group, which starts together and ends with its slowest pair. Its devices then stay alike,
  // where one longer route would set each of them apart by its distance from that route.
  void RunPermutesInStep(const Mesh& mesh, absl::FunctionRef<bool(OpId)> applies);

  // A lowering that adds no buffer says nothing of memory.
  void AddBuffer(const Buffer& buffer) { buffers_.push_back(buffer); }
  const std::vector<Buffer>& buffers() const { return buffers_; }

  // A device starts the graph again when it has finished every node.
  void set_repeat(int times) { repeat_ = times; }
  int repeat() const { return repeat_; }

  const std::vector<GroupSet>& group_sets() const { return group_sets_; }
  const std::vector<Op>& ops() const { return ops_; }
  std::span<Op> mutable_ops() { return ops_; }
  int nodes() const { return static_cast<int>(op_of_node_.size()); }
  OpId OpOf(NodeId node) const { return op_of_node_[node]; }
  std::span<const NodeId> After(NodeId node) const { return after_[node]; }

  // By op, with `repeat`.
  std::vector<int64_t> Executions() const;
  // For a graph without nodes, which only sums up a run.
  void set_executions(std::vector<int64_t> by_op) { executions_ = std::move(by_op); }

 private:
  GroupSetId Intern(const Mesh& mesh, Groups ranks, const std::vector<int>& axes);

  std::vector<GroupSet> group_sets_;
  absl::flat_hash_map<std::pair<size_t, std::vector<int>>, std::vector<GroupSetId>> sets_by_hash_;
  absl::flat_hash_map<std::vector<int>, GroupSetId> sets_over_;
  absl::flat_hash_map<std::pair<std::vector<int>, int>, GroupSetId> shifts_over_;
  std::vector<Op> ops_;
  std::vector<OpId> op_of_node_;
  Groups after_;
  std::vector<Buffer> buffers_;
  std::vector<int64_t> executions_;
  int repeat_ = 1;
};

}  // namespace slicesim
