#include "topology/hybrid_ring.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace slicesim {

std::optional<HybridRing> HybridRingFor(const Machine& machine, std::vector<int> sizes) {
  constexpr int kSide = 16;
  std::erase(sizes, 1);
  std::ranges::sort(sizes);
  if (machine.torus().shape() != Coordinates{kSide, kSide, 1} ||
      (sizes != std::vector{4, 64} && sizes != std::vector{8, 32}))
    return std::nullopt;
  HybridRing ring{absl::StrCat("hybrid_ring_", sizes[1], "x", sizes[0])};
  const int width = sizes[0] / 2;
  for (int y = 0; y < kSide; y += 2) {
    for (int left = 0; left < kSide; left += width) {
      for (int x = left; x < left + width; ++x) ring.order.push_back(y * kSide + x);
      for (int x = left + width - 1; x >= left; --x) ring.order.push_back((y + 1) * kSide + x);
    }
  }
  return ring;
}

}  // namespace slicesim
