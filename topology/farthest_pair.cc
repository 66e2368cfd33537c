#include "topology/farthest_pair.h"

#include <algorithm>
#include <tuple>
#include <vector>

namespace slicesim {
namespace {

// The most hops that any two of the chips are apart along one axis.
int WidthAlong(const Torus& torus, int axis, std::span<const int> chips) {
  const int length = torus.shape()[axis];
  std::vector<bool> used(length);
  for (const int chip : chips) used[torus.CoordinatesOf(chip)[axis]] = true;
  std::vector<int> positions;
  for (int position = 0; position < length; ++position) {
    if (used[position]) positions.push_back(position);
  }
  if (!torus.wraps(axis)) return positions.back() - positions.front();
  // From each position, the farthest lie on either side of the point half-way round.
  int width = 0;
  for (const int from : positions) {
    const auto beyond = std::ranges::upper_bound(positions, from + length / 2);
    width = std::max(width, *(beyond - 1) - from);
    if (beyond != positions.end()) width = std::max(width, length - (*beyond - from));
  }
  return width;
}

}  // namespace

int FarPair(const Torus& torus, std::span<const int> chips) {
  int from = chips[0];
  int longest = 0;
  for (int sweep = 0; sweep < 2; ++sweep) {
    const int start = from;
    for (const int chip : chips) {
      const int hops = torus.Distance(start, chip);
      if (hops > longest) std::tie(longest, from) = std::pair(hops, chip);
    }
  }
  return longest;
}

// No pair is farther apart than the sum of the widths, so the search ends when one is that far.
int FarthestPair(const Torus& torus, std::span<const int> chips) {
  int most = 0;
  for (int axis = 0; axis < kAxes; ++axis) most += WidthAlong(torus, axis, chips);
  int longest = FarPair(torus, chips);
  for (size_t first = 0; first < chips.size() && longest < most; ++first) {
    for (const int other : chips.subspan(first + 1))
      longest = std::max(longest, torus.Distance(chips[first], other));
  }
  return longest;
}

}  // namespace slicesim
