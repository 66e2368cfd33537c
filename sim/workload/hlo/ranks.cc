#include "sim/workload/hlo/ranks.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/numbers.h"
#include "sim/workload/hlo/communication.h"
#include "sim/workload/hlo/replica_groups.h"

namespace slicesim::hlo {
namespace {

constexpr int64_t kPeersPerSlice = 100'000;
constexpr char kMatchTheSlices[] =
    "set slice.node_count and the slice's type to those that it was compiled for";
constexpr char kMatchTheMachine[] =
    "choose a slice with that many devices, or compile for this one; on a CPU, set "
    "JAX_NUM_CPU_DEVICES";

int IdsSpanned(const Groups& groups) {
  return groups.empty() ? 0 : std::ranges::max(groups.members()) + 1;
}

bool IsPermute(const Instruction& collective) { return collective.opcode == "collective-permute"; }

std::string GroupsText(const Instruction& collective) {
  const absl::string_view groups =
      collective.Attribute(IsPermute(collective) ? "source_target_pairs" : "replica_groups");
  if (groups.empty()) return "{}";
  // That spelling has a comma outside brackets, so its second half looks like an attribute.
  const absl::string_view ids =
      absl::StartsWith(groups, "mesh") ? collective.Attribute("device_ids") : "";
  return absl::StrCat(groups, ids.empty() ? "" : ", device_ids=", ids);
}

// What the numbers in a collective's groups count, by XLA's rule.
enum class Numbering { kDevices, kReplicas, kPartitions, kReplicasWithAllPartitions };

Numbering NumberingOf(const Instruction& collective) {
  if (collective.Attribute("use_global_device_ids") == "true") return Numbering::kDevices;
  if (collective.Attribute("channel_id").empty()) return Numbering::kReplicas;
  const bool may_be_global = collective.opcode == "all-reduce" ||
                             collective.opcode == "all-gather" ||
                             collective.opcode == "reduce-scatter";
  return may_be_global ? Numbering::kReplicasWithAllPartitions : Numbering::kPartitions;
}

// `copies` of the groups, with id * scale + copy * step for each id.
Groups Copied(const Groups& ids, int scale, int copies, int step) {
  Groups groups;
  for (int copy = 0; copy < copies; ++copy) {
    for (int index = 0; index < ids.size(); ++index) {
      std::vector<int> group;
      for (const int id : ids[index]) group.push_back(id * scale + copy * step);
      groups.Add(group);
    }
  }
  return groups;
}

Groups WithAllPartitions(const Groups& replicas, int partitions) {
  Groups groups;
  for (int index = 0; index < replicas.size(); ++index) {
    std::vector<int> group;
    for (const int replica : replicas[index]) {
      for (int partition = 0; partition < partitions; ++partition)
        group.push_back(replica * partitions + partition);
    }
    groups.Add(group);
  }
  return groups;
}

absl::Status CheckDistinct(std::vector<int> ids) {
  std::ranges::sort(ids);
  const auto twice = std::ranges::adjacent_find(ids);
  if (twice == ids.end()) return absl::OkStatus();
  return BadInput(absl::StrCat("it lists device ", *twice, " twice"),
                  "use the dump as XLA printed it");
}

// Without the pairs in which a device keeps its own data.
absl::StatusOr<Groups> CheckedPairs(const Groups& pairs) {
  Groups moving;
  std::vector<int> senders;
  std::vector<int> receivers;
  for (int index = 0; index < pairs.size(); ++index) {
    if (pairs[index].size() != 2)
      return BadInput("a pair is not {source,target}", "use the dump as XLA printed it");
    senders.push_back(pairs[index][0]);
    receivers.push_back(pairs[index][1]);
    if (senders.back() != receivers.back()) moving.Add(pairs[index]);
  }
  RETURN_IF_ERROR(CheckDistinct(senders));
  RETURN_IF_ERROR(CheckDistinct(receivers));
  return moving;
}

// How many numbers "{1,2,3}" or "{0:7}" lists. A range includes its end.
double CountListed(Scanner& in) {
  double listed = 0;
  in.Expect("{");
  in.ListUntil("}", [&] {
    const int64_t first = in.Integer();
    listed += in.Take(":") ? in.Integer() - first + 1 : 1;
  });
  return listed;
}

// The lists of "{{1->2},{3->4}}" or "{{1,2},{3,4}}"; none if the text has another form.
std::vector<std::vector<int64_t>> ReadPeerLists(absl::string_view target) {
  std::vector<std::vector<int64_t>> lists;
  Scanner in(target);
  in.Expect("{");
  in.ListUntil("}", [&] {
    std::vector<int64_t>& peers = lists.emplace_back();
    in.Expect("{");
    do {
      peers.push_back(in.Integer());
    } while (in.Take("->") || in.Take(","));
    in.Expect("}");
  });
  if (!in.AtEnd() || !in.ok()) lists.clear();
  return lists;
}

}  // namespace

std::string GroupsKey(const Instruction& collective) {
  return absl::StrCat(collective.opcode, static_cast<int>(NumberingOf(collective)),
                      GroupsText(collective));
}

Ranks::Ranks(const Machine& machine, const Mesh& mesh)
    : devices_per_slice_(machine.devices_per_slice()),
      slices_(machine.slices()),
      ranks_(mesh.ranks()) {
  std::vector<int> places(devices_per_slice_);
  for (int place = 0; place < devices_per_slice_; ++place)
    places[mesh.slice_order()[place]] = place;
  for (int rank = 0; rank < mesh.ranks(); ++rank) {
    const int in_slice = mesh.devices()[rank] % devices_per_slice_;
    ranks_[mesh.devices()[rank] - in_slice + places[in_slice]] = rank;
  }
}

absl::StatusOr<Ranks> Ranks::Match(const Module& module, const Machine& machine, const Mesh& mesh) {
  Ranks ranks(machine, mesh);
  ranks.multislice_ = module.AnyInstruction(IsDcnTransfer);
  if (!module.header) return ranks;
  const double compiled = 1.0 * module.header->replicas * module.header->partitions;
  const bool per_slice = ranks.multislice_ && compiled == machine.devices_per_slice();
  if (compiled != machine.devices() && !per_slice) {
    return BadInput(
        absl::StrCat(module.file, " was compiled for ", Count(compiled, "device"), ", but ",
                     machine.slices() == 1 ? "a" : absl::StrCat(machine.slices(), " x"), " ",
                     machine.SliceName(), " has ", FormatNumber(machine.devices())),
        kMatchTheMachine);
  }
  if (compiled == machine.devices()) ranks.replicas_ = module.header->replicas;
  return ranks;
}

Groups Ranks::Flattened(const Instruction& collective, Groups ids) const {
  const int devices = static_cast<int>(ranks_.size());
  const int partitions = devices / replicas_;
  Numbering numbering = NumberingOf(collective);
  const int count = numbering == Numbering::kPartitions ? partitions : replicas_;
  // Text that was written by hand often leaves out the attributes that make its numbers devices.
  if (IdsSpanned(ids) > count || (ids.empty() && count == 1)) numbering = Numbering::kDevices;
  if (ids.empty() && !IsPermute(collective)) {
    ids.Add(FirstNumbers(numbering != Numbering::kDevices ? count
                         : multislice_                    ? devices_per_slice_
                                                          : devices));
  }
  switch (numbering) {
    case Numbering::kReplicas:
      return Copied(ids, partitions, partitions, 1);
    case Numbering::kPartitions:
      return Copied(ids, 1, replicas_, partitions);
    case Numbering::kReplicasWithAllPartitions:
      return WithAllPartitions(ids, partitions);
    case Numbering::kDevices:
      break;
  }
  return ids;
}

absl::StatusOr<Groups> Ranks::OfCollective(const Instruction& collective) const {
  ASSIGN_OR_RETURN(Groups ids, ParseReplicaGroups(GroupsText(collective)));
  if (IsPermute(collective)) {
    ASSIGN_OR_RETURN(ids, CheckedPairs(ids));
  } else {
    RETURN_IF_ERROR(CheckDistinct(ids.members()));
  }
  Groups groups = Flattened(collective, std::move(ids));
  if (multislice_ && IdsSpanned(groups) <= devices_per_slice_) groups = InEverySlice(groups);
  const bool needs_everyone = !IsPermute(collective) && collective.opcode != "collective-broadcast";
  const bool beyond = IdsSpanned(groups) > ranks_.size();
  if (beyond || (needs_everyone && groups.members().size() != ranks_.size())) {
    return BadInput(
        absl::StrCat("its groups are for ",
                     Count(beyond ? IdsSpanned(groups) : groups.members().size(), "device"),
                     ", but the scenario has ", FormatNumber(ranks_.size())),
        kMatchTheMachine);
  }
  return groups;
}

Groups Ranks::InEverySlice(const Groups& places) const {
  return Copied(places, 1, slices_, devices_per_slice_).Mapped(ranks_);
}

absl::StatusOr<DcnPeers> Ranks::OfDcnTransfer(const Instruction& send) const {
  const absl::string_view target = FieldValue(send.attributes, "_xla_megascale_target");
  const bool permutes = CollectiveOverDcn(send) == Collective::kPermute;
  ASSIGN_OR_RETURN(std::optional<Groups> listed, ListedPeers(target, permutes));
  if (listed) return DcnPeers{*std::move(listed)};
  ASSIGN_OR_RETURN(const bool covers, permutes ? false : CoversMachine(target));
  if (slices_ == 1)
    return BadInput("it sends to other slices, but the scenario has one", "set slice.node_count");
  return DcnPeers{permutes ? ShiftPairs(AcrossSlices(), 1) : AcrossSlices(), !covers};
}

absl::StatusOr<std::optional<Groups>> Ranks::ListedPeers(absl::string_view target,
                                                         bool pairs) const {
  Groups groups;
  for (const std::vector<int64_t>& peers : ReadPeerLists(target)) {
    std::vector<int> group;
    for (const int64_t peer : peers) {
      const int64_t slice = peer / kPeersPerSlice;
      const int64_t place = peer % kPeersPerSlice;
      if (slice < 1) return std::nullopt;
      if (slice > slices_ || place >= devices_per_slice_) {
        return BadInput(absl::StrCat("its peer ", peer, " is device ", place, " of slice ", slice,
                                     ", but the scenario has ", Count(slices_, "slice"), " of ",
                                     Count(devices_per_slice_, "device")),
                        kMatchTheSlices);
      }
      group.push_back(static_cast<int>((slice - 1) * devices_per_slice_ + place));
    }
    groups.Add(group);
  }
  if (groups.empty()) return std::nullopt;
  if (pairs) {
    ASSIGN_OR_RETURN(groups, CheckedPairs(groups));
  } else {
    RETURN_IF_ERROR(CheckDistinct(groups.members()));
  }
  return groups.Mapped(ranks_);
}

Groups Ranks::WithinSlices() const {
  return InEverySlice(Groups({FirstNumbers(devices_per_slice_)}));
}

Groups Ranks::AcrossSlices() const {
  return Copied(Groups({FirstNumbers(slices_)}), devices_per_slice_, devices_per_slice_, 1)
      .Mapped(ranks_);
}

absl::StatusOr<bool> Ranks::CoversMachine(absl::string_view target) const {
  Scanner in(target);
  const double slices = CountListed(in);
  in.Expect("x");
  const double places = CountListed(in);
  if (!in.AtEnd() || !in.ok()) return false;
  if (slices == slices_ && places == devices_per_slice_) return true;
  return BadInput(absl::StrCat("it joins ", Count(slices, "slice"), " of ", Count(places, "device"),
                               ", but the scenario has ", Count(slices_, "slice"), " of ",
                               FormatNumber(devices_per_slice_)),
                  kMatchTheSlices);
}

}  // namespace slicesim::hlo
