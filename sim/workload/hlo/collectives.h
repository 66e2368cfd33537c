// The ops that an HLO collective or a DCN transfer stands for.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "sim/graph/op_graph.h"
#include "sim/workload/hlo/caveats.h"
#include "sim/workload/hlo/dataflow.h"
#include "sim/workload/hlo/kernels.h"
#include "sim/workload/hlo/ranks.h"

namespace slicesim::hlo {

// What to do about the CPU back end's widening of bf16, and its all-reduce for a reduce-scatter.
enum class Inflation { kNone, kReport, kUndo };

// Ops come without names. Their groups are added to `graph`.
class Collectives {
 public:
  Collectives(const Module& module, const Dataflow& dataflow, const Ranks& ranks,
              const Machine& machine, const Mesh& mesh, Inflation inflation, OpGraph& graph,
              Caveats& caveats)
      : module_(module),
        dataflow_(dataflow),
        ranks_(ranks),
        machine_(machine),
        mesh_(mesh),
        inflation_(inflation),
        graph_(graph),
        caveats_(caveats) {}

  // They run one after another. `fused` says that the instruction stands in a fusion, where an
  // all-reduce of which only a slice is kept is the TPU's way to write a reduce-scatter.
  absl::StatusOr<std::vector<Op>> Lower(Site site, bool fused);

  // `size` is the larger of what is sent and what is received. None, with a caveat, if the kind of
  // transfer is unknown.
  absl::StatusOr<std::vector<Op>> LowerDcnTransfer(const Instruction& send, Bytes size);

  // What stands for a kernel's own transfers, in which each device sends `sent` to peers that are
  // not known: an all-gather over the slice. Nothing on a slice of one device.
  std::optional<Op> KernelTraffic(Bytes sent);

  Op HostCopy(Collective direction, Bytes size);

  // Good enough to choose between the branches of a conditional, before any schedule is known.
  Seconds RoughTime(const Op& collective);

 private:
  // The bytes of a collective's operands, by the number of pieces that each is scattered into.
  using Parts = std::map<int, Bytes>;

  absl::StatusOr<GroupSetId> GroupsOf(const Instruction& collective);
  Parts PartsOf(Site site, int members, bool fused);
  void AppendScattered(GroupSetId groups, int pieces, Bytes size, std::vector<Op>& ops);
  double ShareOverDcn(GroupSetId groups);

  const Module& module_;
  const Dataflow& dataflow_;
  const Ranks& ranks_;
  const Machine& machine_;
  const Mesh& mesh_;
  Inflation inflation_;
  OpGraph& graph_;
  Caveats& caveats_;
  absl::flat_hash_map<std::string, GroupSetId> groups_by_text_;
  absl::flat_hash_map<GroupSetId, double> shares_over_dcn_;
};

}  // namespace slicesim::hlo
