#include "topology/groups.h"

#include <array>
#include <numeric>

namespace slicesim {

Groups Groups::FromPairs(int count, std::span<const std::pair<int, int>> pairs) {
  Groups groups;
  groups.offsets_.assign(count + 1, 0);
  for (const auto& [group, member] : pairs) ++groups.offsets_[group + 1];
  std::partial_sum(groups.offsets_.begin(), groups.offsets_.end(), groups.offsets_.begin());
  groups.members_.resize(pairs.size());
  std::vector<int> next = groups.offsets_;
  for (const auto& [group, member] : pairs) groups.members_[next[group]++] = member;
  return groups;
}

Groups ShiftPairs(const Groups& groups, int shift) {
  Groups pairs;
  for (int index = 0; index < groups.size(); ++index) {
    const std::span<const int> group = groups[index];
    const int size = static_cast<int>(group.size());
    const int step = (shift % size + size) % size;
    for (int i = 0; i < size && step != 0; ++i)
      pairs.Add(std::array{group[i], group[(i + step) % size]});
  }
  return pairs;
}

Groups CyclesOf(const Groups& pairs) {
  constexpr int kVisited = -1;
  std::vector<int> next(pairs.size());
  for (int index = 0; index < pairs.size(); ++index) next[pairs[index][0]] = pairs[index][1];
  Groups cycles;
  std::vector<int> cycle;
  for (int first = 0; first < next.size(); ++first) {
    cycle.clear();
    for (int at = first; next[at] != kVisited; at = std::exchange(next[at], kVisited))
      cycle.push_back(at);
    if (!cycle.empty()) cycles.Add(cycle);
  }
  return cycles;
}

}  // namespace slicesim
