#include "sim/search/splits.h"

namespace slicesim {

std::vector<std::vector<int>> SplitsOf(int total, int axes) {
  if (axes == 1) return {{total}};
  std::vector<std::vector<int>> splits;
  for (int first = 1; first <= total; ++first) {
    if (total % first != 0) continue;
    for (std::vector<int>& rest : SplitsOf(total / first, axes - 1)) {
      rest.insert(rest.begin(), first);
      splits.push_back(std::move(rest));
    }
  }
  return splits;
}

// The k factors of one prime go to the axes in (k + axes - 1 choose k) ways, whatever the other
// primes do.
double CountSplits(int total, int axes) {
  double count = 1;
  for (int prime = 2; total > 1; ++prime) {
    for (int k = 1; total % prime == 0; ++k, total /= prime) count = count * (k + axes - 1) / k;
  }
  return count;
}

}  // namespace slicesim
