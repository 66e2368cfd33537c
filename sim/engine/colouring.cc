#include "sim/engine/colouring.h"

#include <numeric>

#include "absl/container/flat_hash_map.h"

namespace slicesim {

Partition PartitionBy(std::span<const Colour> colours) {
  Partition partition;
  partition.class_of.reserve(colours.size());
  absl::flat_hash_map<Colour, int> numbers;
  int number = 0;
  for (int member = 0; member < colours.size(); ++member) {
    if (member == 0 || colours[member] != colours[member - 1]) {
      number = numbers.try_emplace(colours[member], partition.classes()).first->second;
      if (number == partition.classes()) partition.first_member.push_back(member);
    }
    partition.class_of.push_back(number);
  }
  return partition;
}

std::vector<Colour> AllDifferent(int count) {
  std::vector<Colour> colours(count);
  std::iota(colours.begin(), colours.end(), 0);
  return colours;
}

}  // namespace slicesim
