#include "sim/engine/overlap.h"

#include <algorithm>
#include <iterator>

namespace slicesim {

void Drags::Add(const Drag& drag) {
  all_.insert(std::upper_bound(all_.begin(), all_.end(), drag), drag);
  Update();
}

void Drags::Remove(const Drag& drag) {
  all_.erase(std::ranges::find(all_, drag));
  Update();
}

void Drags::Update() {
  distinct_.clear();
  std::ranges::unique_copy(all_, std::back_inserter(distinct_), {}, &Drag::node);
  kept_ = 1;
  for (const Drag& drag : distinct_) kept_ *= drag.overlap;
}

}  // namespace slicesim
