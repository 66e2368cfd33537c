#include "topology/torus.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace slicesim {

bool CanTwist(const Coordinates& shape) {
  const int k = shape[0];
  return k % kCubeSide == 0 && (shape[1] == k || shape[1] == 2 * k) && shape[2] == 2 * k;
}

Torus::Torus(const Coordinates& shape, std::array<bool, kAxes> wrap, bool twisted, int axes)
    : shape_(shape), wrap_(wrap), twisted_(twisted), axes_(axes) {
  for (int axis = 0; axis < kAxes; ++axis) wrap_[axis] = wrap[axis] && shape[axis] > 2;
  coordinates_.reserve(Volume(shape));
  for (int z = 0; z < shape[2]; ++z) {
    for (int y = 0; y < shape[1]; ++y) {
      for (int x = 0; x < shape[0]; ++x) coordinates_.push_back({x, y, z});
    }
  }
  target_.reserve(link_slots());
  for (int direction = 0; direction < kDirections; ++direction) {
    for (const Coordinates& at : coordinates_) target_.push_back(FindNeighbour(at, direction));
  }
}

int Torus::FindNeighbour(Coordinates at, int direction) const {
  const int axis = direction / 2;
  at[axis] += direction % 2 == 0 ? 1 : -1;
  if (Contains(at)) return ChipAt(at);
  if (!wrap_[axis]) return kNoChip;
  at[axis] = (at[axis] + shape_[axis]) % shape_[axis];
  const int k = shape_[0];
  if (twisted_ && shape_[axis] == k) {
    for (int other = 0; other < kAxes; ++other) {
      if (shape_[other] > k) at[other] = (at[other] + k) % (2 * k);
    }
  }
  return ChipAt(at);
}

bool Torus::Contains(const Coordinates& at) const {
  for (int axis = 0; axis < kAxes; ++axis) {
    if (at[axis] < 0 || at[axis] >= shape_[axis]) return false;
  }
  return true;
}

int Torus::Distance(int from, int to) const {
  const Coordinates& a = coordinates_[from];
  const Coordinates& b = coordinates_[to];
  if (twisted_) return TwistedDistance(a, b);
  int hops = 0;
  for (int axis = 0; axis < kAxes; ++axis) {
    const int direct = std::abs(a[axis] - b[axis]);
    hops += wrap_[axis] ? std::min(direct, shape_[axis] - direct) : direct;
  }
  return hops;
}

// Tries each short axis with and without its wrap link. An odd number of wraps turns every long
// axis half-way round.
int Torus::TwistedDistance(const Coordinates& from, const Coordinates& to) const {
  const int k = shape_[0];
  const int short_axes = shape_[1] == k ? 2 : 1;
  int best = std::numeric_limits<int>::max();
  for (unsigned wrapped = 0; wrapped < 1U << short_axes; ++wrapped) {
    const int turn = wrapped == 1 || wrapped == 2 ? k : 0;
    int hops = 0;
    for (int axis = 0; axis < kAxes; ++axis) {
      const int direct = std::abs(from[axis] - to[axis]);
      const int around = (direct + turn) % (2 * k);
      hops += axis >= short_axes            ? std::min(around, 2 * k - around)
              : (wrapped >> axis & 1U) != 0 ? k - direct
                                            : direct;
    }
    best = std::min(best, hops);
  }
  return best;
}

std::string Torus::ShapeText() const { return slicesim::ShapeText(shape_, axes_); }

std::string Torus::ChipText(int chip) const {
  const Coordinates& at = coordinates_[chip];
  return absl::StrCat("[", absl::StrJoin(at.begin(), at.begin() + axes_, ", "), "]");
}

std::string ShapeText(const Coordinates& shape, int axes) {
  return absl::StrJoin(shape.begin(), shape.begin() + axes, "x");
}

}  // namespace slicesim
