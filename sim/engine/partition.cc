#include "sim/engine/partition.h"

#include <numeric>

#include "absl/container/flat_hash_map.h"

namespace slicesim {

Partition PartitionBy(std::span<const Signature> signatures) {
  Partition partition;
  partition.class_of.reserve(signatures.size());
  absl::flat_hash_map<Signature, int> numbers;
  int number = 0;
  for (int member = 0; member < signatures.size(); ++member) {
    if (member == 0 || signatures[member] != signatures[member - 1]) {
      number = numbers.try_emplace(signatures[member], partition.classes()).first->second;
      if (number == partition.classes()) partition.first_member.push_back(member);
    }
    partition.class_of.push_back(number);
  }
  return partition;
}

std::vector<Signature> AllDifferent(int count) {
  std::vector<Signature> signatures(count);
  std::iota(signatures.begin(), signatures.end(), 0);
  return signatures;
}

}  // namespace slicesim
