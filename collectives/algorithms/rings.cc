#include "collectives/algorithms/rings.h"

#include <algorithm>

#include "base/numbers.h"
#include "collectives/algorithms/box.h"
#include "collectives/algorithms/lanes.h"
#include "topology/grid_walk.h"

namespace slicesim {
namespace {

Schedule GatherInOrder(const std::vector<int>& order, bool closed) {
  const int members = static_cast<int>(order.size());
  const Holding own_shard{[](int member) { return std::vector{member}; }, Piece(), 1.0 / members};
  return {{GatherAlong(MakeLanes(order, members, closed), members, own_shard)}};
}

// Each member sends to the next one if `direction` is 1, and to the one before if it is -1.
Schedule GatherOneWay(int members, int direction) {
  Pattern pattern;
  for (int member = 0; member < members; ++member) {
    pattern.transfers.push_back({member, (member + direction + members) % members});
  }
  const CargoRule cargo = [=](const Transfer& transfer, int /*index*/, int step) {
    return PartsOf({(transfer.from - direction * step + members) % members});
  };
  const Run run{std::make_shared<const Pattern>(std::move(pattern)), members - 1, 1.0 / members,
                cargo};
  return Schedule{{{run}}};
}

// Through the chips of a box, as offsets into ChipBox::members.
GridWalk SnakeThroughChips(const ChipBox& box) {
  const auto [x, y, z, cores] = box.lengths;
  return SnakeThrough({StraightWalk(x, 1), StraightWalk(y, x), StraightWalk(z, x * y)});
}

std::vector<int> SnakeOrder(const Team& team) {
  std::vector<int> order;
  if (const std::optional<ChipBox> box = AsBox(team)) {
    const GridWalk chips = SnakeThroughChips(*box);
    for (const int chip : chips) {
      for (size_t place = chip; place < team.size(); place += chips.size()) {
        order.push_back(box->members[place]);
      }
    }
    return order;
  }
  order = FirstNumbers(team.size());
  std::ranges::sort(order, {}, [&](int member) {
    const auto [x, y, z] = team.torus().CoordinatesOf(team.Locate(member).chip);
    return std::tuple(z, z % 2 == 0 ? y : -y, (y + z) % 2 == 0 ? x : -x, team.Locate(member).core);
  });
  return order;
}

}  // namespace

std::optional<Schedule> RingAllGather(const Team& team) { return GatherOneWay(team.size(), 1); }

Schedule RingReduceScatter(const Team& team) { return Backwards(GatherOneWay(team.size(), -1)); }

std::optional<Schedule> BidirectionalAllGather(const Team& team) {
  const std::vector<int> order = FirstNumbers(team.size());
  return GatherInOrder(order, ClosesIntoRing(team, order));
}

std::optional<Schedule> SnakeAllGather(const Team& team) {
  if (!team.InOneSlice()) return std::nullopt;
  const std::vector<int> order = SnakeOrder(team);
  return GatherInOrder(order, ClosesIntoRing(team, order));
}

std::optional<Schedule> CutSnakeAllGather(const Team& team) {
  if (!team.InOneSlice()) return std::nullopt;
  std::vector<int> order = SnakeOrder(team);
  for (int i = 0; i < team.size(); ++i) {
    if (!team.DeadLinkBetween(order[(i + team.size() - 1) % team.size()], order[i])) continue;
    std::ranges::rotate(order, order.begin() + i);
    return GatherInOrder(order, /*closed=*/false);
  }
  return std::nullopt;
}

}  // namespace slicesim
