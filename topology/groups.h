#pragma once

#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace slicesim {

// Ordered lists of numbers, such as ranks or devices, stored end to end.
class Groups {
 public:
  Groups() = default;
  Groups(std::initializer_list<std::vector<int>> groups) {
    for (const std::vector<int>& group : groups) Add(group);
  }

  // Group g has the second of each pair whose first is g, in the order of the pairs.
  static Groups FromPairs(int count, std::span<const std::pair<int, int>> pairs);

  void Add(std::span<const int> group) {
    members_.insert(members_.end(), group.begin(), group.end());
    offsets_.push_back(static_cast<int>(members_.size()));
  }

  int size() const { return static_cast<int>(offsets_.size()) - 1; }
  bool empty() const { return size() == 0; }
  std::span<const int> operator[](int group) const {
    return {members_.data() + offsets_[group], members_.data() + offsets_[group + 1]};
  }
  // Of all groups, in order.
  const std::vector<int>& members() const { return members_; }

  // The same groups with table[m] in place of each member m.
  Groups Mapped(std::span<const int> table) const {
    Groups mapped = *this;
    for (int& member : mapped.members_) member = table[member];
    return mapped;
  }

  // The same groups with `offset` added to each member.
  Groups Shifted(int offset) const {
    Groups shifted = *this;
    for (int& member : shifted.members_) member += offset;
    return shifted;
  }

  bool operator==(const Groups&) const = default;

  template <typename Hasher>
  friend Hasher AbslHashValue(Hasher hasher, const Groups& groups) {
    return Hasher::combine(std::move(hasher), groups.members_, groups.offsets_);
  }

 private:
  std::vector<int> members_;
  std::vector<int> offsets_ = {0};
};

// The {sender, receiver} pairs of a cyclic shift within each group.
Groups ShiftPairs(const Groups& groups, int shift);

// The cycles that n such pairs form, if each number below n is a sender once and a receiver once.
Groups CyclesOf(const Groups& pairs);

}  // namespace slicesim
