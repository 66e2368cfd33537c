// The ways to share devices, or slices, among the axes of a mesh.
#pragma once

#include <vector>

namespace slicesim {

// Every list of `axes` sizes that multiply to `total`, in dictionary order.
std::vector<std::vector<int>> SplitsOf(int total, int axes);

// How many those are, without listing them.
double CountSplits(int total, int axes);

}  // namespace slicesim
