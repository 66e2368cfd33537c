#include "collectives/subcollectives.h"

#include <algorithm>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "base/numbers.h"
#include "collectives/algorithm_table.h"

namespace slicesim {
namespace {

// The group's members by slice, with slices in the order in which they first appear.
std::vector<std::vector<int>> MembersBySlice(const Machine& machine,
                                             std::span<const DeviceId> group) {
  std::vector<std::vector<int>> rows;
  absl::flat_hash_map<int, int> row_of_slice;
  int slice = -1;
  int row = 0;
  for (int member = 0; member < group.size(); ++member) {
    if (machine.Locate(group[member]).slice != slice) {
      slice = machine.Locate(group[member]).slice;
      row = row_of_slice.try_emplace(slice, rows.size()).first->second;
      if (row == rows.size()) rows.emplace_back();
    }
    rows[row].push_back(member);
  }
  return rows;
}

// Where `device` is as seen from `origin`, within their slices.
std::array<int, kAxes + 1> Offset(const Machine& machine, DeviceId origin, DeviceId device) {
  const Location& from = machine.Locate(origin);
  const Location& to = machine.Locate(device);
  const Coordinates& a = machine.torus().CoordinatesOf(from.chip);
  const Coordinates& b = machine.torus().CoordinatesOf(to.chip);
  return {b[0] - a[0], b[1] - a[1], b[2] - a[2], to.core - from.core};
}

bool SameShape(const Machine& machine, std::span<const DeviceId> group, const std::vector<int>& a,
               const std::vector<int>& b) {
  return std::ranges::equal(a, b, [&](int in_a, int in_b) {
    return Offset(machine, group[a[0]], group[in_a]) == Offset(machine, group[b[0]], group[in_b]);
  });
}

std::vector<Subcollective> Hierarchy(Collective collective,
                                     const std::vector<std::vector<int>>& rows) {
  Groups slices;
  for (const std::vector<int>& row : rows) slices.Add(row);
  Groups columns;
  std::vector<int> column(rows.size());
  for (size_t i = 0; i < rows[0].size(); ++i) {
    std::ranges::transform(rows, column.begin(),
                           [&](const std::vector<int>& row) { return row[i]; });
    columns.Add(column);
  }
  std::vector<Subcollective> subcollectives;
  if (collective == Collective::kBroadcast) {
    subcollectives.push_back({Collective::kScatter, Medium::kIci, {rows[0]}, 1, 1, columns});
  } else if (collective != Collective::kAllGather) {
    subcollectives.push_back({Collective::kReduceScatter, Medium::kIci, slices, 1, 1, columns});
  }
  subcollectives.push_back(
      {collective, Medium::kDcn, columns, 1.0 / columns.size(), slices.size()});
  if (collective != Collective::kReduceScatter) {
    subcollectives.push_back({Collective::kAllGather, Medium::kIci, slices, 1, 1, columns});
  }
  return subcollectives;
}

// Of the rate over DCN.
double ShareLeftByAdding(Collective collective, const proto::Calibration& fitted) {
  if (collective == Collective::kReduceScatter) return fitted.dcn_scatter_efficiency();
  return collective == Collective::kAllReduce ? fitted.dcn_reduce_efficiency() : 1;
}

}  // namespace

const char* NameOf(Medium medium) {
  return medium == Medium::kIci ? "ici" : medium == Medium::kDcn ? "dcn" : "pcie";
}

std::vector<Subcollective> SubcollectivesOf(Collective collective, const Machine& machine,
                                            std::span<const DeviceId> group) {
  if (IsHostCopy(collective)) {
    return {{collective, Medium::kPcie, {std::vector{0}}}};
  }
  if (group.size() < 2) return {};
  const std::vector<std::vector<int>> rows = MembersBySlice(machine, group);
  const auto like_first = [&](const std::vector<int>& row) {
    return SameShape(machine, group, rows[0], row);
  };
  if (rows.size() > 1 && rows[0].size() > 1 && !IsDirect(collective) &&
      std::ranges::all_of(rows, like_first)) {
    return Hierarchy(collective, rows);
  }
  std::vector<int> everyone = FirstNumbers(group.size());
  const int slices = static_cast<int>(rows.size());
  return {{collective,
           slices > 1 ? Medium::kDcn : Medium::kIci,
           {everyone},
           1,
           collective == Collective::kShift ? std::min(slices, 2) : slices}};
}

std::vector<int> ShapeKey(Collective collective, const Machine& machine,
                          std::span<const DeviceId> group) {
  if (group.size() == 1) return {};
  if (collective == Collective::kPermute) {
    return {machine.Locate(group[0]).slice == machine.Locate(group[1]).slice ? 0 : 1};
  }
  const std::vector<std::vector<int>> rows = MembersBySlice(machine, group);
  if (IsDirect(collective)) return {static_cast<int>(group.size()), static_cast<int>(rows.size())};
  std::vector<int> key;
  key.reserve(group.size() * (kAxes + 2) + rows.size());
  for (const std::vector<int>& row : rows) {
    key.push_back(static_cast<int>(row.size()));
    for (const int member : row) {
      key.push_back(member);
      for (const int offset : Offset(machine, group[row[0]], group[member])) key.push_back(offset);
    }
  }
  return key;
}

bool IsMovedCopy(const Machine& machine, std::span<const DeviceId> a, std::span<const DeviceId> b) {
  const auto move = [&](DeviceId from, DeviceId to) {
    return std::pair(machine.Locate(to).slice - machine.Locate(from).slice,
                     Offset(machine, from, to));
  };
  return std::ranges::equal(a, b, [&, first = move(a[0], b[0])](DeviceId from, DeviceId to) {
    return move(from, to) == first;
  });
}

Efficiency EfficiencyOf(const Subcollective& subcollective, const Hardware& hardware) {
  const proto::Calibration& fitted = hardware.calibration;
  const double doublings = std::log2(std::max(subcollective.slices, 2)) - 1;
  const double routed = fitted.link_efficiency() * fitted.routed_efficiency();
  return {
      // All of an all-to-all goes through the routers, even what stops at a neighbour.
      .neighbours =
          subcollective.collective == Collective::kAllToAll ? routed : fitted.link_efficiency(),
      .routed = routed,
      .dcn = (subcollective.one_way ? fitted.dcn_one_way_efficiency() : fitted.dcn_efficiency()) *
             ShareLeftByAdding(subcollective.collective, fitted) *
             std::pow(fitted.dcn_doubling_efficiency(), doublings),
  };
}

}  // namespace slicesim
