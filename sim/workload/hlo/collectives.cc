#include "sim/workload/hlo/collectives.h"

#include <algorithm>
#include <cmath>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "base/errors.h"
#include "sim/workload/hlo/communication.h"

namespace slicesim::hlo {
namespace {

constexpr GroupSetId kNobody = -1;

Op MakeOp(Collective collective, Bytes size, GroupSetId groups) {
  return {.work = Work::kCollective, .collective = collective, .size = size, .groups = groups};
}

size_t DataOperands(const Instruction& collective) {
  return SendsFirstOperandOnly(collective) ? 1 : collective.operands.size();
}

// Into how many pieces an all-reduce's result is cut, if every reader takes just one; otherwise 1.
int PiecesKept(const Demand& demand, int members) {
  if (demand.fixed_share > 0 || demand.dynamic_share * members < 0.5) return 1;
  const int pieces = static_cast<int>(std::round(1 / demand.dynamic_share));
  return members % pieces == 0 ? pieces : 1;
}

}  // namespace

absl::StatusOr<GroupSetId> Collectives::GroupsOf(const Instruction& collective) {
  const auto [known, is_new] = groups_by_text_.try_emplace(GroupsKey(collective), kNobody);
  if (is_new) {
    absl::StatusOr<Groups> groups = ranks_.OfCollective(collective);
    if (!groups.ok()) return AtInstruction(module_, collective, groups.status());
    if (!groups->empty()) known->second = graph_.ListedGroups(mesh_, *std::move(groups));
  }
  return known->second;
}

Collectives::Parts Collectives::PartsOf(Site site, int members, bool fused) {
  const Computation& computation = module_.computations[site.computation];
  const Instruction& collective = computation[site.instruction];
  const std::span<const ArrayFlow> results = dataflow_.Of(site.computation, site.instruction);
  const bool on_cpu = inflation_ != Inflation::kNone;
  const bool undo = inflation_ == Inflation::kUndo;
  // The CPU back end renames the sum of a reduction that it widens.
  const bool promoted = absl::StrContains(collective.Attribute("to_apply"), "_promoted");
  // Reductions that were combined share the sum of the first, which says nothing of the others.
  const bool sums_alone =
      !collective.Attribute("to_apply").empty() && DataOperands(collective) == 1;
  // Without sources, the program's conversions cannot be told from the back end's.
  const bool has_sources = !collective.Source().empty();
  bool any_widened = false;
  bool any_scattered = false;
  Parts parts;
  for (size_t operand = 0; operand < DataOperands(collective); ++operand) {
    const Shape& shape = computation.Operand(collective, operand).shape;
    if (shape.empty()) continue;
    const Demand demand = operand < results.size() ? results[operand].demand : Demand();
    const ArrayFlow& flow = dataflow_.Of(site.computation, collective.operands[operand])[0];
    // A sum in f32 is more exact than one in bf16, so a program that asks for it gets it.
    const bool asked_for = sums_alone && has_sources && flow.program_bits == 0;
    const bool only_carried = flow.widened && !demand.exact && !asked_for;
    double widening = shape[0].type == "f32" && (promoted || only_carried) ? 2 : 1;
    if (has_sources && flow.program_bits > 0 &&
        (widening > 1 || shape[0].type != "f32" ||
         dataflow_.IsWidenedForOneReader(site.computation, collective.operands[operand]))) {
      widening = 1.0 * shape[0].bits / flow.program_bits;
    }
    const bool widened = on_cpu && widening > 1;
    const int pieces =
        collective.opcode == "all-reduce" && (fused || on_cpu) ? PiecesKept(demand, members) : 1;
    parts[fused || undo ? pieces : 1] += SizeOf(shape) / (widened && undo ? widening : 1);
    any_widened |= widened;
    any_scattered |= pieces > 1 && !fused;
  }
  if (any_widened) caveats_.Note(Caveat::kWidened, collective);
  if (any_scattered) caveats_.Note(Caveat::kScattered, collective);
  return parts;
}

// With fewer pieces than members, neighbouring ranks scatter, as the inner axis of a data x fsdp
// mesh does, and those that keep the same piece then all-reduce it.
void Collectives::AppendScattered(GroupSetId groups, int pieces, Bytes size, std::vector<Op>& ops) {
  const Groups whole = graph_.group_sets()[groups].ranks;
  if (whole[0].size() == pieces)
    return ops.push_back(MakeOp(Collective::kReduceScatter, size, groups));
  Groups inner;
  Groups outer;
  for (int index = 0; index < whole.size(); ++index) {
    std::vector<int> group(whole[index].begin(), whole[index].end());
    std::ranges::sort(group);
    std::vector<std::vector<int>> alike(std::min<size_t>(pieces, group.size()));
    for (size_t i = 0; i < group.size(); ++i) {
      if (i % pieces == 0)
        inner.Add(std::span(group).subspan(i, std::min<size_t>(pieces, group.size() - i)));
      alike[i % pieces].push_back(group[i]);
    }
    for (const std::vector<int>& keepers : alike) outer.Add(keepers);
  }
  ops.push_back(
      MakeOp(Collective::kReduceScatter, size, graph_.ListedGroups(mesh_, std::move(inner))));
  ops.push_back(
      MakeOp(Collective::kAllReduce, size / pieces, graph_.ListedGroups(mesh_, std::move(outer))));
}

absl::StatusOr<std::vector<Op>> Collectives::Lower(Site site, bool fused) {
  const Instruction& instruction = module_.computations[site.computation][site.instruction];
  const Collective collective = *CollectiveNamedIn(instruction.opcode);
  ASSIGN_OR_RETURN(const GroupSetId groups, GroupsOf(instruction));
  std::vector<Op> ops;
  if (groups == kNobody) return ops;
  if (instruction.opcode == "ragged-all-to-all") caveats_.Note(Caveat::kRaggedSize, instruction);
  const int members = static_cast<int>(graph_.group_sets()[groups].ranks[0].size());
  for (const auto& [pieces, size] : PartsOf(site, members, fused)) {
    if (pieces > 1) {
      AppendScattered(groups, pieces, size, ops);
    } else {
      ops.push_back(
          MakeOp(collective, collective == Collective::kAllGather ? size * members : size, groups));
    }
  }
  return ops;
}

absl::StatusOr<std::vector<Op>> Collectives::LowerDcnTransfer(const Instruction& send, Bytes size) {
  const std::optional<Collective> collective = CollectiveOverDcn(send);
  if (!collective) {
    caveats_.Note(Caveat::kHostTransfer, send);
    return std::vector<Op>();
  }
  absl::StatusOr<DcnPeers> peers = ranks_.OfDcnTransfer(send);
  if (!peers.ok()) return AtInstruction(module_, send, peers.status());
  if (peers->are_assumed) caveats_.Note(Caveat::kDcnTarget, send);
  if (peers->groups.empty()) return std::vector<Op>();
  return std::vector{
      MakeOp(*collective, size, graph_.ListedGroups(mesh_, std::move(peers->groups)))};
}

std::optional<Op> Collectives::KernelTraffic(Bytes sent) {
  const double members = machine_.devices_per_slice();
  if (sent == Bytes() || members == 1) return std::nullopt;
  return MakeOp(Collective::kAllGather, sent * members / (members - 1),
                graph_.ListedGroups(mesh_, ranks_.WithinSlices()));
}

Op Collectives::HostCopy(Collective direction, Bytes size) {
  return MakeOp(direction, size, graph_.EachDevice(mesh_));
}

// The members in one slice divide a buffer among them before it crosses to another.
double Collectives::ShareOverDcn(GroupSetId groups) {
  const auto [share, is_new] = shares_over_dcn_.try_emplace(groups, 0);
  if (!is_new) return share->second;
  const Groups& ranks = graph_.group_sets()[groups].ranks;
  for (int group = 0; group < ranks.size(); ++group) {
    absl::flat_hash_set<int> slices;
    for (const int rank : ranks[group]) slices.insert(machine_.Locate(mesh_.devices()[rank]).slice);
    if (slices.size() > 1)
      share->second = std::max(share->second, 1.0 * slices.size() / ranks[group].size());
  }
  return share->second;
}

Seconds Collectives::RoughTime(const Op& collective) {
  const Hardware& hardware = machine_.hardware();
  if (IsHostCopy(collective.collective)) return collective.size / hardware.pcie_bandwidth;
  const Seconds on_ici = hardware.ici_latency + collective.size / hardware.ici_bandwidth;
  const double share = ShareOverDcn(collective.groups);
  if (share == 0) return on_ici;
  const double devices_per_host = 1.0 * machine_.devices() / machine_.hosts();
  return on_ici + hardware.dcn_latency +
         collective.size * share * devices_per_host / hardware.nic_bandwidth;
}

}  // namespace slicesim::hlo
