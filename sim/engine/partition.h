// Signatures for refining a partition. Things of one signature cannot be told apart so far.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace slicesim {

// A 64-bit hash, the same in every run. The signature of a multiset is the sum of its members'
// signatures.
using Signature = uint64_t;

// SplitMix64's finaliser, over both arguments.
constexpr Signature Mix(Signature a, Signature b) {
  Signature mixed = (a + 0x9e3779b97f4a7c15) * 0xff51afd7ed558ccd + b;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return mixed ^ mixed >> 31;
}

// Rounded to 10 digits, because equal loads that were summed in another order differ in their last
// bits.
constexpr Signature SignatureOfNumber(double number) {
  return (std::bit_cast<uint64_t>(number) + (1U << 18)) >> 19;
}

// Classes are numbered in the order of their first members.
struct Partition {
  std::vector<int> class_of;
  std::vector<int> first_member;  // By class.

  int classes() const { return static_cast<int>(first_member.size()); }
};

Partition PartitionBy(std::span<const Signature> signatures);

std::vector<Signature> AllDifferent(int count);

}  // namespace slicesim
