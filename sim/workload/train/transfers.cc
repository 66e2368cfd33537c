#include "sim/workload/train/transfers.h"

#include <algorithm>

namespace slicesim {
namespace {

// Each group as a matrix with a row of `per_slice` ranks for each slice: its rows and its columns.
std::pair<Groups, Groups> CutAtSlices(const Mesh& mesh, const Groups& groups, int per_slice) {
  const auto slice_of = [&](int rank) { return mesh.devices()[rank] / mesh.slice_order().size(); };
  Groups rows;
  Groups columns;
  for (int group = 0; group < groups.size(); ++group) {
    std::vector<int> ranks(groups[group].begin(), groups[group].end());
    std::ranges::stable_sort(ranks, {}, slice_of);
    std::vector<int> column(ranks.size() / per_slice);
    for (size_t row = 0; row < column.size(); ++row)
      rows.Add(std::span(ranks).subspan(row * per_slice, per_slice));
    for (int place = 0; place < per_slice; ++place) {
      for (size_t row = 0; row < column.size(); ++row) column[row] = ranks[row * per_slice + place];
      columns.Add(column);
    }
  }
  return {std::move(rows), std::move(columns)};
}

Cargo CargoIn(Slot slot) {
  switch (slot) {
    case Slot::kIci:
      return Cargo::kWeightsOverIci;
    case Slot::kDcn:
      return Cargo::kWeightsOverDcn;
    case Slot::kBeside:
      return Cargo::kTensorActivations;
    case Slot::kBefore:
    case Slot::kCompute:
    case Slot::kAfter:
    case Slot::kPcie:
      break;
  }
  return Cargo::kUnknown;
}

}  // namespace

void Transfers::GatherWeights(const std::string& name, Bytes size, std::span<const Role> roles,
                              Pass& pass) {
  const Reach reach = ReachOf(roles);
  Add(name + ".dcn", Collective::kAllGather, size / reach.ici_size, reach.dcn, Slot::kDcn,
      reach.ici ? -kLongestPrefetch : -1, pass);
  Add(name, Collective::kAllGather, size, reach.ici, Slot::kIci, -1, pass);
}

void Transfers::ScatterGradients(const std::string& name, Bytes size, std::span<const Role> roles,
                                 Pass& pass) {
  Scatter(name, size, ReachOf(roles), 1, pass);
}

void Transfers::SumGradients(const std::string& name, Bytes size, std::span<const Role> roles,
                             bool scatters, Pass& pass) {
  const Reach sharding = ReachOf(kWeightRoles);
  const int turn = 1 + (sharding.ici ? 1 : 0) + (sharding.dcn ? 1 : 0);
  const Reach reach = ReachOf(roles);
  if (scatters) return Scatter(name, size, reach, turn, pass);
  if (!reach.dcn) return Add(name, Collective::kAllReduce, size, reach.ici, Slot::kIci, turn, pass);
  Add(name + ".scatter", Collective::kReduceScatter, size, reach.ici, Slot::kIci, turn, pass);
  Add(name + ".dcn", Collective::kAllReduce, size / reach.ici_size, reach.dcn, Slot::kDcn,
      reach.ici ? turn + 1 : turn, pass);
  Add(name + ".gather", Collective::kAllGather, size, reach.ici, Slot::kIci, turn + 2, pass);
}

void Transfers::Exchange(const std::string& name, Collective collective, Bytes size, Role role,
                         Slot slot, Pass& pass) {
  const std::vector<int> axes = AxesOf({&role, 1});
  if (!axes.empty()) Add(name, collective, size, graph_.GroupsOver(mesh_, axes), slot, 0, pass);
}

void Transfers::ShiftStages(const std::string& name, Bytes size, int shift, Pass& pass) {
  const std::vector<int> axes = AxesOf(std::array{kStage});
  if (axes.empty()) return;
  Add(name, Collective::kPermute, size, graph_.ShiftOver(mesh_, axes, shift), Slot::kAfter, 0,
      pass);
}

void Transfers::OverPcie(const std::string& name, Collective collective, Bytes size, Pass& pass) {
  if (size == Bytes(0)) return;
  Add(name, collective, size, graph_.EachDevice(mesh_), Slot::kPcie,
      collective == Collective::kOffload ? 1 : -1, pass);
}

std::vector<int> Transfers::AxesOf(std::span<const Role> roles) const {
  std::vector<int> axes;
  for (const Role role : roles) {
    const std::optional<int> axis = mesh_.FindAxis(kRoleNames[role]);
    if (axis && mesh_.axes()[*axis].size() > 1) axes.push_back(*axis);
  }
  std::ranges::sort(axes);
  return axes;
}

Transfers::Reach Transfers::ReachOf(std::span<const Role> roles) {
  const std::vector<int> axes = AxesOf(roles);
  const auto [known, is_new] = reaches_.try_emplace(axes);
  Reach& reach = known->second;
  if (!is_new || axes.empty()) return reach;
  int slices = 1;
  for (const int axis : axes) {
    reach.ici_size *= mesh_.axes()[axis].ici;
    slices *= mesh_.axes()[axis].dcn;
  }
  if (slices == 1 || reach.ici_size == 1) {
    (slices == 1 ? reach.ici : reach.dcn) = graph_.GroupsOver(mesh_, axes);
    return reach;
  }
  auto [rows, columns] = CutAtSlices(mesh_, mesh_.GroupsOver(axes), reach.ici_size);
  reach.ici = graph_.ListedGroups(mesh_, std::move(rows));
  reach.dcn = graph_.ListedGroups(mesh_, std::move(columns));
  return reach;
}

void Transfers::Add(const std::string& name, Collective collective, Bytes size,
                    std::optional<GroupSetId> groups, Slot slot, int turn, Pass& pass) {
  if (!groups || size == Bytes(0)) return;
  const auto [known, is_new] = ops_.try_emplace(name);
  if (is_new) {
    known->second = graph_.AddOp({.name = name,
                                  .work = Work::kCollective,
                                  .collective = collective,
                                  .size = size,
                                  .groups = *groups,
                                  .cargo = CargoIn(slot)});
  }
  pass.push_back({known->second, slot, turn});
}

void Transfers::Scatter(const std::string& name, Bytes size, const Reach& reach, int turn,
                        Pass& pass) {
  Add(name, Collective::kReduceScatter, size, reach.ici, Slot::kIci, turn, pass);
  Add(name + ".dcn", Collective::kReduceScatter, size / reach.ici_size, reach.dcn, Slot::kDcn,
      reach.ici ? turn + 1 : turn, pass);
}

}  // namespace slicesim
