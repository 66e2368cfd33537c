#include "sim/workload/ops/op_list.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "base/yaml/proto_reader.h"
#include "collectives/algorithm_table.h"
#include "sim/workload/ops/embedding_op.h"
#include "sim/workload/ops/matmul_op.h"
#include "sim/workload/ops/op_groups.h"

namespace slicesim {
namespace {

// The last node of each named entry.
using NodesByName = absl::flat_hash_map<std::string, NodeId>;

std::string ListedOpKey(int index) { return absl::StrCat("workload.ops[", index, "]"); }

std::string SpellingOf(proto::Op::Kind kind) {
  return EnumSpelling(*proto::Op::Kind_descriptor()->FindValueByNumber(kind));
}

Collective CollectiveOfKind(proto::Op::Kind kind) {
  static constexpr std::pair<proto::Op::Kind, Collective> kCollectives[] = {
      {proto::Op::KIND_ALL_REDUCE, Collective::kAllReduce},
      {proto::Op::KIND_REDUCE_SCATTER, Collective::kReduceScatter},
      {proto::Op::KIND_ALL_GATHER, Collective::kAllGather},
      {proto::Op::KIND_ALL_TO_ALL, Collective::kAllToAll},
      {proto::Op::KIND_PERMUTE, Collective::kPermute},
      {proto::Op::KIND_BROADCAST, Collective::kBroadcast}};
  for (const auto& [listed, collective] : kCollectives) {
    if (listed == kind) return collective;
  }
  throw std::logic_error("no collective for " + SpellingOf(kind));
}

bool IsEmbedding(const proto::Op& spec) { return spec.op() == proto::Op::KIND_EMBEDDING; }

int CountOpsOfEntry(const proto::Op& spec) {
  return IsEmbedding(spec) ? CountEmbeddingOps(spec) : 1;
}

absl::Status RefuseKeysOfOtherKinds(const proto::Op& spec, const std::string& key) {
  const bool computes = spec.op() == proto::Op::KIND_COMPUTE;
  const bool permutes = spec.op() == proto::Op::KIND_PERMUTE;
  const bool embeds = IsEmbedding(spec);
  const std::pair<const char*, bool> misplaced[] = {
      {"size", (computes || embeds) && spec.has_size()},
      {"over", computes && spec.has_over()},
      {"groups", (computes || embeds) && !spec.groups().empty()},
      {"algorithm", (computes || embeds) && !spec.algorithm().empty()},
      {"shift", !permutes && spec.has_shift()},
      {"pairs", !permutes && !spec.pairs().empty()},
      {"time", !computes && spec.has_time()},
      {"flops", !computes && spec.has_flops()},
      {"matmul", !computes && spec.has_matmul()},
      {"ids", !embeds && spec.has_ids()},
      {"rows", !embeds && spec.has_rows()},
      {"width", !embeds && spec.has_width()},
      {"gradient", !embeds && spec.has_gradient()}};
  for (const auto& [name, is_misplaced] : misplaced) {
    if (!is_misplaced) continue;
    return BadKey(absl::StrCat(key, ".", name),
                  absl::StrCat(name, " means nothing to ", SpellingOf(spec.op())),
                  absl::StrCat("remove ", name, ", or change op"));
  }
  return absl::OkStatus();
}

absl::StatusOr<Op> ListedCompute(const proto::Op& spec, const std::string& key,
                                 const Hardware& hardware) {
  if (std::ranges::count(std::array{spec.has_time(), spec.has_flops(), spec.has_matmul()}, true) !=
      1) {
    return BadKey(key, "a compute op takes either time or flops, or a matmul",
                  "give one of them, such as time: 20ms");
  }
  if (spec.has_time()) return Op{.stated = Seconds(spec.time())};
  if (spec.has_matmul()) {
    ASSIGN_OR_RETURN(const Kernel kernel, KernelOfMatmul(spec.matmul(), key + ".matmul", hardware));
    return Op{.kernels = {kernel}};
  }
  return Op{.kernels = {{.kind = KernelClass::kProduct, .flops = Flops(spec.flops())}}};
}

absl::StatusOr<Op> ListedCollective(const proto::Op& spec, const std::string& key, const Mesh& mesh,
                                    OpGraph& graph) {
  Op op{.work = Work::kCollective,
        .collective = CollectiveOfKind(spec.op()),
        .size = Bytes(spec.size())};
  if (!spec.has_size()) {
    return BadKey(key, absl::StrCat("this ", NameOf(op.collective), " has no size"),
                  "give the whole buffer on one device, such as size: 1GiB");
  }
  const absl::StatusOr<const Algorithm*> algorithm = FindAlgorithm(spec.algorithm());
  if (!algorithm.ok()) return Blame(key + ".algorithm", algorithm.status());
  if (*algorithm != nullptr && IsDirect(op.collective)) {
    return BadKey(
        key + ".algorithm",
        absl::StrCat(NameOf(op.collective), " is routed directly, and has no choice of algorithm"),
        "remove algorithm");
  }
  if (*algorithm != nullptr) op.algorithm = (*algorithm)->name;
  ASSIGN_OR_RETURN(op.groups, GroupsOfListedOp(spec, key, mesh, graph));
  return op;
}

// The ops of one entry, which follow each other. A name is what follows the entry's.
absl::StatusOr<std::vector<Op>> ListedOps(const proto::Op& spec, const std::string& key,
                                          const Hardware& hardware, const Mesh& mesh,
                                          OpGraph& graph) {
  if (spec.op() == proto::Op::KIND_UNSPECIFIED) {
    return BadKey(key, "this entry has no op", "say what it does, such as op: all_reduce");
  }
  RETURN_IF_ERROR(RefuseKeysOfOtherKinds(spec, key));
  if (IsEmbedding(spec)) return LowerEmbedding(spec, key, hardware, mesh, graph);
  ASSIGN_OR_RETURN(Op op, spec.op() == proto::Op::KIND_COMPUTE
                              ? ListedCompute(spec, key, hardware)
                              : ListedCollective(spec, key, mesh, graph));
  return std::vector{std::move(op)};
}

void AddEntry(const proto::Op& spec, int index, std::vector<Op> ops, std::vector<NodeId> after,
              OpGraph& graph) {
  const char* kind = IsEmbedding(spec) ? "embedding" : KindName(ops[0]);
  for (Op& op : ops) {
    op.named = !spec.name().empty();
    op.name.insert(0, op.named ? spec.name() : absl::StrCat(kind, "[", index, "]"));
    after = {graph.AddNode(graph.AddOp(std::move(op)), after)};
  }
}

absl::StatusOr<NodesByName> IndexNames(const proto::Workload& spec) {
  NodesByName nodes;
  NodeId last = -1;
  for (int index = 0; index < spec.ops_size(); ++index) {
    const std::string& name = spec.ops(index).name();
    last += CountOpsOfEntry(spec.ops(index));
    if (!name.empty() && !nodes.try_emplace(name, last).second) {
      return BadKey(ListedOpKey(index) + ".name", absl::StrCat("two ops are named ", Quoted(name)),
                    "give each op a name of its own");
    }
  }
  return nodes;
}

absl::StatusOr<std::vector<NodeId>> WaitsFor(const proto::Workload& spec, int index, NodeId above,
                                             const NodesByName& nodes) {
  std::vector<NodeId> after;
  if (!spec.ops(index).has_after() && index > 0) after.push_back(above);
  for (const std::string& name : spec.ops(index).after().values()) {
    if (!nodes.contains(name)) {
      std::vector<std::string> names;
      for (const proto::Op& op : spec.ops()) {
        if (!op.name().empty()) names.push_back(op.name());
      }
      return BadKey(ListedOpKey(index) + ".after", absl::StrCat("no op is named ", Quoted(name)),
                    SuggestFrom(name, names));
    }
    after.push_back(nodes.at(name));
  }
  return after;
}

// Nodes that wait for each other in a circle, the first also last; empty if there are none.
std::vector<NodeId> FindCycle(const OpGraph& graph) {
  enum class Visit { kNotYet, kOnPath, kDone };
  std::vector<Visit> visits(graph.nodes());
  std::vector<size_t> followed(graph.nodes());
  for (NodeId start = 0; start < graph.nodes(); ++start) {
    std::vector<NodeId> path = {start};
    while (!path.empty()) {
      const NodeId node = path.back();
      const bool exhausted = followed[node] == graph.After(node).size();
      visits[node] = exhausted ? Visit::kDone : Visit::kOnPath;
      if (exhausted) {
        path.pop_back();
        continue;
      }
      path.push_back(graph.After(node)[followed[node]++]);
      if (visits[path.back()] == Visit::kOnPath)
        return {std::ranges::find(path, path.back()), path.end()};
    }
  }
  return {};
}

absl::Status RefuseCycles(const proto::Workload& spec, const OpGraph& graph) {
  constexpr size_t kMostNamed = 8;
  const std::vector<NodeId> cycle = FindCycle(graph);
  if (cycle.empty()) return absl::OkStatus();
  std::vector<std::string> names;
  for (size_t i = 0; i < std::min(cycle.size(), kMostNamed); ++i)
    names.push_back(Quoted(graph.ops()[cycle[i]].name));
  return BadKey(ListedOpKey(EntriesOfOps(spec)[cycle[0]]) + ".after",
                absl::StrCat("the ops form a cycle: ", absl::StrJoin(names, " waits for "),
                             cycle.size() > kMostNamed ? ", and so on" : ""),
                "change after; an op without it waits for the op above");
}

absl::Status CheckOpCounts(const proto::Workload& spec, int repeat) {
  if (spec.ops_size() > kMaxListedOps) {
    return BadKey("workload.ops",
                  absl::StrCat("workload.ops is past the limit of ", Count(kMaxListedOps, "op")),
                  "list the ops once, and use workload.repeat");
  }
  const auto ops = std::ssize(EntriesOfOps(spec));
  if (repeat * ops > kMaxOpExecutions) {
    return BadKey(
        "workload.repeat",
        absl::StrCat(Count(repeat, "repeat"), " of ", Count(static_cast<double>(ops), "op"),
                     " are past the limit of ", Count(kMaxOpExecutions, "execution")),
        "repeat less, or use job.steps for a long run");
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<int> EntriesOfOps(const proto::Workload& spec) {
  std::vector<int> entries;
  for (int index = 0; index < spec.ops_size(); ++index)
    entries.insert(entries.end(), CountOpsOfEntry(spec.ops(index)), index);
  return entries;
}

absl::StatusOr<Workload> LowerOpList(const proto::Workload& spec, const Hardware& hardware,
                                     const Mesh& mesh) {
  Workload workload;
  OpGraph& graph = workload.graph;
  graph.set_repeat(std::max(spec.repeat(), 1));
  RETURN_IF_ERROR(CheckOpCounts(spec, graph.repeat()));
  ASSIGN_OR_RETURN(const NodesByName nodes, IndexNames(spec));
  for (int index = 0; index < spec.ops_size(); ++index) {
    const proto::Op& entry = spec.ops(index);
    ASSIGN_OR_RETURN(std::vector<Op> ops,
                     ListedOps(entry, ListedOpKey(index), hardware, mesh, graph));
    ASSIGN_OR_RETURN(std::vector<NodeId> after, WaitsFor(spec, index, graph.nodes() - 1, nodes));
    AddEntry(entry, index, std::move(ops), std::move(after), graph);
  }
  RETURN_IF_ERROR(RefuseCycles(spec, graph));
  if (std::ranges::any_of(spec.ops(), IsEmbedding)) ReviewEmbeddings(hardware, workload);
  return workload;
}

}  // namespace slicesim
