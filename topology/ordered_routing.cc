#include "topology/ordered_routing.h"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace slicesim {
namespace {

// How to get from one position on an axis to another.
struct Walk {
  int hops;
  double positive;  // The share that goes in the positive direction: 0, 1 or a half.
};

Walk ShortWay(const Torus& torus, int axis, int from, int to) {
  const int direct = std::abs(to - from);
  const int around = torus.shape()[axis] - direct;
  const double direct_way = to > from ? 1 : 0;
  if (!torus.wraps(axis) || direct < around) return {direct, direct_way};
  return {around, direct == around ? 0.5 : 1 - direct_way};
}

void LoadWalk(const Torus& torus, int chip, int direction, int hops, double amount,
              WireLoads& loads) {
  for (int hop = 0; hop < hops; ++hop) {
    const int link = torus.Link(chip, direction);
    loads.emplace_back(link, amount);
    chip = torus.Target(link);
  }
}

// How many chips are at each position of an axis.
using Headcount = std::map<int, double>;

// The load on the link that leaves each position of one ring, in each direction, when every sender
// sends one unit to every receiver. A walk adds to a range of links, so it is marked at its ends
// and a prefix sum fills it in. Positions run twice round, so that no range wraps.
std::array<std::vector<double>, 2> RingLoads(const Torus& torus, int axis, const Headcount& senders,
                                             const Headcount& receivers) {
  const int length = torus.shape()[axis];
  std::array<std::vector<double>, 2> marks;
  marks.fill(std::vector<double>(2 * length + 1));
  for (const auto& [from, sending] : senders) {
    for (const auto& [to, receiving] : receivers) {
      const auto [hops, positive] = ShortWay(torus, axis, from, to);
      const double amount = sending * receiving;
      marks[0][from] += amount * positive;
      marks[0][from + hops] -= amount * positive;
      marks[1][from + length - hops + 1] += amount * (1 - positive);
      marks[1][from + length + 1] -= amount * (1 - positive);
    }
  }
  for (std::vector<double>& way : marks) {
    for (int i = 1; i < 2 * length; ++i) way[i] += way[i - 1];
    for (int i = 0; i < length; ++i) way[i] += way[i + length];
  }
  return marks;
}

// Traffic travels along an axis with the earlier coordinates of its receiver and the later ones of
// its sender. So each pair of such coordinates is one ring.
void RouteAllPairsAlong(const Torus& torus, int axis, std::span<const int> chips,
                        WireLoads& loads) {
  std::map<int, Headcount> senders_by_later;
  std::map<int, Headcount> receivers_by_earlier;
  Coordinates unit = {0, 0, 0};
  unit[axis] = 1;
  const int stride = torus.ChipAt(unit);
  for (const int chip : chips) {
    const int position = torus.CoordinatesOf(chip)[axis];
    const int earlier = chip % stride;
    senders_by_later[chip - earlier - position * stride][position] += 1;
    receivers_by_earlier[earlier][position] += 1;
  }
  std::array<std::vector<double>, 2> ring;
  std::pair<const Headcount*, const Headcount*> priced = {};
  for (const auto& [later, senders] : senders_by_later) {
    for (const auto& [earlier, receivers] : receivers_by_earlier) {
      // In a box of chips, all rings are alike.
      if (priced.first == nullptr || *priced.first != senders || *priced.second != receivers) {
        ring = RingLoads(torus, axis, senders, receivers);
        priced = {&senders, &receivers};
      }
      for (int way = 0; way < 2; ++way) {
        for (int position = 0; position < torus.shape()[axis]; ++position) {
          const int link =
              torus.Link(later + earlier + position * stride, Direction(axis, way == 0));
          if (ring[way][position] > 0) loads.emplace_back(link, ring[way][position]);
        }
      }
    }
  }
}

}  // namespace

int RouteInOrder(const Torus& torus, int from, int to, double amount, WireLoads& loads) {
  Coordinates at = torus.CoordinatesOf(from);
  const Coordinates& goal = torus.CoordinatesOf(to);
  int total_hops = 0;
  for (int axis = 0; axis < kAxes; ++axis) {
    if (at[axis] == goal[axis]) continue;
    const auto [hops, positive] = ShortWay(torus, axis, at[axis], goal[axis]);
    const int chip = torus.ChipAt(at);
    if (positive > 0) LoadWalk(torus, chip, Direction(axis, true), hops, amount * positive, loads);
    if (positive < 1)
      LoadWalk(torus, chip, Direction(axis, false), hops, amount * (1 - positive), loads);
    at[axis] = goal[axis];
    total_hops += hops;
  }
  return total_hops;
}

double RouteIntactPart(const Torus& torus, std::span<const double> link_shares, int from, int to,
                       double amount, WireLoads& loads) {
  const size_t first = loads.size();
  Coordinates at = torus.CoordinatesOf(from);
  double intact = 1;
  for (int axis = 0; axis < kAxes && intact > 0; ++axis) {
    const int goal = torus.CoordinatesOf(to)[axis];
    if (at[axis] == goal) continue;
    const auto [hops, positive] = ShortWay(torus, axis, at[axis], goal);
    const size_t earlier = loads.size();
    double passes = 0;
    for (const bool forwards : {true, false}) {
      const double share = forwards ? positive : 1 - positive;
      if (share == 0) continue;
      const size_t before = loads.size();
      LoadWalk(torus, torus.ChipAt(at), Direction(axis, forwards), hops, amount * intact * share,
               loads);
      const auto is_down = [&](const WireLoad& load) { return link_shares[load.wire] == 0; };
      if (std::ranges::any_of(std::span(loads).subspan(before), is_down)) {
        loads.resize(before);
      } else {
        passes += share;
      }
    }
    for (size_t load = first; load < earlier; ++load) loads[load].amount *= passes;
    intact *= passes;
    at[axis] = goal;
  }
  if (intact == 0) loads.resize(first);
  return intact;
}

void RouteAllPairsInOrder(const Torus& torus, std::span<const int> chips, WireLoads& loads) {
  for (int axis = 0; axis < kAxes; ++axis) {
    const auto elsewhere = [&](int chip) {
      return torus.CoordinatesOf(chip)[axis] != torus.CoordinatesOf(chips[0])[axis];
    };
    if (std::ranges::any_of(chips, elsewhere)) RouteAllPairsAlong(torus, axis, chips, loads);
  }
}

}  // namespace slicesim
