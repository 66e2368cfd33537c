#include "collectives/algorithms/team.h"

#include <algorithm>

namespace slicesim {

bool Team::InOneSlice() const {
  const auto [lowest, highest] = std::ranges::minmax(devices_);
  return network_->machine().Locate(lowest).slice == network_->machine().Locate(highest).slice;
}

int Team::Distance(int a, int b) const {
  if (Locate(a).slice != Locate(b).slice) return torus().chips();
  return torus().Distance(Locate(a).chip, Locate(b).chip);
}

bool Team::DeadLinkBetween(int a, int b) const {
  const SliceRouter& router = network_->RouterOf(Locate(a).slice);
  if (!router.has_dead_links() || Locate(a).slice != Locate(b).slice) return false;
  for (int direction = 0; direction < kDirections; ++direction) {
    const int link = torus().Link(Locate(a).chip, direction);
    if (torus().Target(link) == Locate(b).chip && router.IsDown(link)) return true;
  }
  return false;
}

}  // namespace slicesim
