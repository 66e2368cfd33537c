#include "sim/workload/profile/collective_ops.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/numbers.h"
#include "sim/workload/hlo/communication.h"

namespace slicesim::profile {
namespace {

constexpr char kGiveTheSlice[] =
    "give the slice that the profile was captured on, or another shape with as many devices";

// The cause that HLO's rules give, with the fix for a profile.
absl::Status WrongSlice(const absl::Status& status) {
  return BadInput(hlo::AsUtf8(status.message().substr(0, status.message().find('\n'))),
                  kGiveTheSlice);
}

// JAX numbers the devices of one slice as Machine does.
std::vector<int> RecordedRanks(const Program& program, const Machine& machine, const Mesh& mesh) {
  std::vector<int64_t> ids = program.device_ids;
  std::ranges::sort(ids);
  const bool fills_slice = machine.slices() == 1 && ids.size() == machine.devices() &&
                           ids.front() == 0 && ids.back() == machine.devices() - 1 &&
                           std::ranges::adjacent_find(ids) == ids.end();
  if (!fills_slice) return {};
  std::vector<int> rank_of_device(mesh.ranks());
  for (int rank = 0; rank < mesh.ranks(); ++rank) rank_of_device[mesh.devices()[rank]] = rank;
  std::vector<int> ranks;
  ranks.reserve(program.device_ids.size());
  for (const int64_t id : program.device_ids) ranks.push_back(rank_of_device[id]);
  return ranks;
}

// The shape of a start is a tuple of its operands, its result and a context.
Bytes ResultOf(const Instruction& instruction) {
  const hlo::Shape& shape = instruction.line.shape;
  return instruction.line.half == hlo::Half::kStart ? hlo::SizeOf(hlo::TupleElement(shape, 1))
                                                    : hlo::SizeOf(shape);
}

// The whole buffer on one device.
Bytes BufferOf(const Instruction& instruction, int members) {
  if (const InnerCollective* inner = instruction.inner) {
    return inner->opcode == "reduce-scatter" ? inner->result * members : inner->result;
  }
  const std::span<const hlo::Array> operands = instruction.operands;
  const Bytes sent =
      hlo::SizeOf(hlo::SendsFirstOperandOnly(instruction.line) ? operands.first(1) : operands);
  return instruction.collective == Collective::kAllGather ? sent * members : sent;
}

}  // namespace

absl::StatusOr<CollectiveOps> CollectiveOps::Match(std::span<const Instruction> instructions,
                                                   const Program& program, bool as_recorded,
                                                   const Machine& machine, const Mesh& mesh) {
  hlo::Module module{.file = "it", .computations = {{}}};
  for (const Instruction& instruction : instructions) {
    if (instruction.purpose == Purpose::kCollective)
      module.computations[0].instructions.push_back(instruction.line);
  }
  // A program without collectives runs alike on any number of devices.
  if (program.replicas > 0 && module.computations[0].size() > 0)
    module.header = {.replicas = program.replicas, .partitions = program.partitions};
  absl::StatusOr<hlo::Ranks> ranks = hlo::Ranks::Match(module, machine, mesh);
  if (!ranks.ok()) return WrongSlice(ranks.status());
  CollectiveOps ops(*std::move(ranks), mesh);
  if (as_recorded) ops.recorded_ranks_ = RecordedRanks(program, machine, mesh);
  return ops;
}

absl::StatusOr<Groups> CollectiveOps::GroupsOverDcn(const Instruction& send) {
  ASSIGN_OR_RETURN(hlo::DcnPeers peers, ranks_.OfDcnTransfer(send.line));
  assumes_dcn_peers_ |= peers.are_assumed;
  return std::move(peers.groups);
}

// What is gathered from, or scattered over, as many pieces as there are devices has one group.
Groups CollectiveOps::GroupsByRatio(const Instruction& instruction) const {
  const double growth = ResultOf(instruction) / hlo::SizeOf(instruction.operands);
  const double pieces = instruction.collective == Collective::kAllGather       ? growth
                        : instruction.collective == Collective::kReduceScatter ? 1 / growth
                                                                               : 0;
  if (std::round(pieces) != mesh_->ranks()) return {};
  return {FirstNumbers(mesh_->ranks())};
}

absl::StatusOr<Groups> CollectiveOps::GroupsOf(const Instruction& instruction) {
  const InnerCollective* inner = instruction.inner;
  if (instruction.over_dcn) return GroupsOverDcn(instruction);
  if (inner == nullptr && instruction.line.role != hlo::Role::kCollective)
    return GroupsByRatio(instruction);
  absl::StatusOr<Groups> groups =
      ranks_.OfCollective(inner == nullptr ? instruction.line
                                           : hlo::Instruction{.opcode = inner->opcode,
                                                              .attributes = inner->attributes});
  if (!groups.ok()) return WrongSlice(groups.status());
  return groups;
}

absl::StatusOr<std::optional<Op>> CollectiveOps::Lower(const Instruction& instruction,
                                                       OpGraph& graph) {
  const bool has_size = instruction.inner != nullptr || !instruction.operands.empty();
  if (!instruction.collective || !has_size) return std::optional<Op>();
  ASSIGN_OR_RETURN(Groups groups, GroupsOf(instruction));
  if (groups.empty()) return std::optional<Op>();
  const int members = static_cast<int>(groups[0].size());
  if (is_placed_as_recorded()) groups = groups.Mapped(recorded_ranks_);
  return std::optional(Op{.work = Work::kCollective,
                          .collective = *instruction.collective,
                          .size = BufferOf(instruction, members),
                          .groups = graph.ListedGroups(*mesh_, std::move(groups))});
}

}  // namespace slicesim::profile
