// Rings or lines of members, side by side, and the two-way all-gather along them.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "collectives/algorithms/team.h"
#include "collectives/schedule.h"

namespace slicesim {

inline constexpr int kLaneEnd = -1;

struct Lanes {
  // By member; kLaneEnd past the end of a line.
  std::vector<int> next;
  std::vector<int> previous;
  bool closed = false;
  // Each member to its next, then each member to its previous.
  std::shared_ptr<const Pattern> pattern;
};

// `order` has the members of one lane after another, `length` each.
std::shared_ptr<const Lanes> MakeLanes(std::span<const int> order, int length, bool closed,
                                       std::optional<int> whole_lines_along = {});

// Rings in which member m is followed by next[m].
std::shared_ptr<const Lanes> MakeRings(std::vector<int> next,
                                       std::optional<int> whole_lines_along = {});

// Whether the last of `lane` is no farther from the first than neighbours are from each other.
bool ClosesIntoRing(const Team& team, std::span<const int> lane);

// What each member holds when a gather along the lanes starts.
struct Holding {
  std::function<std::vector<int>(int member)> shards;
  Piece piece;
  double share;  // Of the buffer.
};

// Brings each member the holdings of the `length` members of its lane. In a ring a holding goes
// half-way round in both directions, and the last one is split if `length` is even. In a line it
// goes to both ends.
Strand GatherAlong(const std::shared_ptr<const Lanes>& lanes, int length, const Holding& holding);

}  // namespace slicesim
