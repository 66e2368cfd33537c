// Divisibility, and lists of indices.
#pragma once

#include <cmath>
#include <numeric>
#include <vector>

namespace slicesim {

// For counts that are held as doubles, such as a model's widths.
inline bool Divides(double divisor, double number) { return std::fmod(number, divisor) == 0; }

// 0, 1, ..., count - 1.
inline std::vector<int> FirstNumbers(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace slicesim
