// Random machines and collectives for property tests. Call these inside rc::check.
#pragma once

#include <rapidcheck.h>

#include <string>

#include "topology/groups.h"

namespace slicesim {

// From `low` to `high`, both included.
int PickInt(int low, int high);

template <typename T>
T PickOne(std::vector<T> choices) {
  return choices[PickInt(0, static_cast<int>(choices.size()) - 1)];
}

struct RandomSlice {
  std::string yaml;  // The `slice` block.
  std::string mesh;  // Ranks equal devices, with axes s(lice), z, y, x and c(ore).
  int devices;
  bool twisted;
};

// Small, with any wrap, one or two devices per chip, and up to `most_slices`. Now and then twisted.
RandomSlice PickSlice(int most_slices);

// Disjoint groups of any sizes, in any order.
Groups PickGroups(int devices);

// "over: [z, x]".
std::string PickAxes();

// Those, or "groups: [[...]]".
std::string PickParticipants(int devices);

// "op: all_gather, algorithm: ring".
std::string PickCollective();

}  // namespace slicesim
