// Every bound on bandwidth is a cut. The machine is divided into cells (chips, the planes or halves
// of an axis, or slices), and what a cell must take in is set against the wires that enter it.
#include "collectives/lower_bound.h"

#include <numeric>
#include <vector>

#include "topology/farthest_pair.h"
#include "topology/link_graph.h"

namespace slicesim {
namespace {

// What a cell with `inside` of a group's `members` must take in, as a share of the buffer.
double MustTakeIn(Collective collective, double inside, double members, bool has_first) {
  if (inside == members) return 0;
  switch (collective) {
    case Collective::kAllGather:
    case Collective::kReduceScatter:  // It must send this much, and wires carry as much each way.
      return (members - inside) / members;
    case Collective::kAllToAll:
      return inside * (members - inside) / members;
    case Collective::kAllReduce:
      return 1;
    case Collective::kPermute:
    case Collective::kShift:
    case Collective::kBroadcast:
    case Collective::kScatter:
    case Collective::kOffload:
    case Collective::kReload:
      break;
  }
  return has_first ? 0 : 1;
}

// `inbound` has the bytes per second that can enter each cell.
template <typename CellOf>
double CutBound(Collective collective, const Groups& groups, CellOf cell_of,
                const std::vector<double>& inbound) {
  std::vector<double> intake(inbound.size());
  std::vector<int> inside(inbound.size());
  std::vector<int> cells;
  double crossings = 0;
  for (int index = 0; index < groups.size(); ++index) {
    const std::span<const DeviceId> group = groups[index];
    for (const DeviceId device : group) {
      if (inside[cell_of(device)]++ == 0) cells.push_back(cell_of(device));
    }
    for (const int cell : cells) {
      intake[cell] += MustTakeIn(collective, inside[cell], group.size(), cell == cells[0]);
      inside[cell] = 0;
    }
    // Each byte of a sum over k cells crosses between cells 2(k - 1) times, if messages are partial
    // sums and copies (Patarasuk and Yuan, JPDC 2009).
    if (collective == Collective::kAllReduce) crossings += 2.0 * (cells.size() - 1);
    cells.clear();
  }
  double bound =
      crossings == 0 ? 0 : crossings / std::accumulate(inbound.begin(), inbound.end(), 0.0);
  for (size_t cell = 0; cell < inbound.size(); ++cell) {
    if (intake[cell] > bound * inbound[cell]) bound = intake[cell] / inbound[cell];
  }
  return bound;
}

// By chip of one slice: the bytes per second of its ICI links, plus `extra`.
std::vector<double> ChipInbound(const Machine& machine, double extra) {
  const Torus& torus = machine.torus();
  std::vector<double> inbound(torus.chips(), extra);
  const double rate = machine.hardware().ici_bandwidth.value();
  for (int direction = 0; direction < kDirections; ++direction) {
    for (int chip = 0; chip < torus.chips(); ++chip) {
      inbound[chip] += torus.Neighbour(chip, direction) == kNoChip ? 0 : rate;
    }
  }
  return inbound;
}

// Cells are slabs across `axis`: its planes, or for all-to-all and permute its two halves.
double AxisBound(Collective collective, const Machine& machine, const Groups& groups, int axis) {
  const Torus& torus = machine.torus();
  const int length = torus.shape()[axis];
  const bool halves = collective == Collective::kAllToAll || collective == Collective::kPermute;
  std::vector<int> slab_at;
  std::vector<double> inbound;
  for (int begin = 0, end = 0; begin < length; begin = end) {
    end = !halves ? begin + 1 : begin == 0 ? (length + 1) / 2 : length;
    slab_at.resize(end, static_cast<int>(inbound.size()));
    inbound.push_back(LinksIntoSlab(torus, axis, begin, end) *
                      machine.hardware().ici_bandwidth.value());
  }
  const auto slab_of = [&](DeviceId device) {
    return slab_at[torus.CoordinatesOf(machine.Locate(device).chip)[axis]];
  };
  return CutBound(collective, groups, slab_of, inbound);
}

// An all-to-all over a whole twisted torus: every byte crosses as many links as it goes far, and
// the torus looks the same from every chip.
double HopBound(const Machine& machine) {
  double hops = 0;
  for (int chip = 0; chip < machine.torus().chips(); ++chip)
    hops += machine.torus().Distance(0, chip);
  return hops * machine.devices_per_chip() / machine.torus().link_slots() /
         machine.hardware().ici_bandwidth.value();
}

// The greatest distance over which data must travel.
int Reach(Collective collective, const Machine& machine, const Groups& groups) {
  int farthest = 0;
  std::vector<int> chips;
  for (int index = 0; index < groups.size(); ++index) {
    chips.resize(groups[index].size());
    std::ranges::transform(groups[index], chips.begin(),
                           [&](DeviceId device) { return machine.Locate(device).chip; });
    if (collective != Collective::kBroadcast)
      farthest = std::max(farthest, FarPair(machine.torus(), chips));
    for (size_t i = 0; i < chips.size() && collective == Collective::kBroadcast; ++i) {
      farthest = std::max(farthest, machine.torus().Distance(chips[0], chips[i]));
    }
  }
  return farthest;
}

LowerBound BoundInSlice(Collective collective, const Machine& machine, const Groups& groups) {
  const auto chip_of = [&](DeviceId device) { return machine.Locate(device).chip; };
  double bound = CutBound(collective, groups, chip_of, ChipInbound(machine, 0));
  for (int axis = 0; axis < kAxes; ++axis)
    bound = std::max(bound, AxisBound(collective, machine, groups, axis));
  if (collective == Collective::kAllToAll && machine.torus().twisted() &&
      groups[0].size() == machine.devices_per_slice()) {
    bound = std::max(bound, HopBound(machine));
  }
  return {Reach(collective, machine, groups) * machine.hardware().ici_latency, bound};
}

// Any host of a slice could take in data for the others, and pass it on over ICI.
LowerBound BoundAcrossSlices(Collective collective, const Machine& machine, const Groups& groups) {
  const Hardware& hardware = machine.hardware();
  const double nic = hardware.nic_bandwidth.value();
  const auto slice_of = [&](DeviceId device) { return machine.Locate(device).slice; };
  const std::vector<double> into_slice(
      machine.slices(),
      nic * machine.hosts_per_slice() / std::max(hardware.dcn_oversubscription, 1.0));

  const auto chip_of = [&](DeviceId device) { return device / machine.devices_per_chip(); };
  const std::vector<double> one_slice = ChipInbound(machine, nic);
  std::vector<double> into_chip;
  for (int slice = 0; slice < machine.slices(); ++slice) {
    into_chip.insert(into_chip.end(), one_slice.begin(), one_slice.end());
  }
  return {hardware.dcn_latency, std::max(CutBound(collective, groups, slice_of, into_slice),
                                         CutBound(collective, groups, chip_of, into_chip))};
}

// That of its pairs, of which some may cross slices and others not.
LowerBound BoundOfShift(const Machine& machine, const Groups& cycles) {
  const Groups pairs = ShiftPairs(cycles, 1);
  std::array<Groups, 2> by_medium;
  for (int index = 0; index < pairs.size(); ++index) {
    const bool crosses =
        machine.Locate(pairs[index][0]).slice != machine.Locate(pairs[index][1]).slice;
    by_medium[crosses ? 1 : 0].Add(pairs[index]);
  }
  LowerBound bound;
  for (const Groups& some : by_medium) {
    const LowerBound part =
        some.empty() ? LowerBound() : BoundOf(Collective::kPermute, machine, some);
    bound = {std::max(bound.latency, part.latency),
             std::max(bound.seconds_per_byte, part.seconds_per_byte)};
  }
  return bound;
}

}  // namespace

LowerBound BoundOf(Collective collective, const Machine& machine, const Groups& groups) {
  if (collective == Collective::kShift) return BoundOfShift(machine, groups);
  if (IsHostCopy(collective)) {
    return {Seconds(0), 1 / machine.hardware().pcie_bandwidth.value()};
  }
  const int slice = machine.Locate(groups[0][0]).slice;
  const auto in_slice = [&](DeviceId device) { return machine.Locate(device).slice == slice; };
  if (!std::ranges::all_of(groups[0], in_slice))
    return BoundAcrossSlices(collective, machine, groups);
  if (machine.slices() == 1) return BoundInSlice(collective, machine, groups);
  // A bound for the groups of one slice is a bound for all.
  Groups local;
  for (int index = 0; index < groups.size(); ++index) {
    if (in_slice(groups[index][0])) local.Add(groups[index]);
  }
  return BoundInSlice(collective, machine, local);
}

}  // namespace slicesim
