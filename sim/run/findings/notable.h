// When a cost deserves a finding.
#pragma once

#include "base/units.h"

namespace slicesim {

// Whether `cost` is at least 0.1% of `whole`, the least share that a report can show. A finding
// that advises a change must pass this: otherwise the change would gain nothing.
inline bool IsNotable(Seconds cost, Seconds whole) {
  return cost > Seconds(0) && cost >= whole * 1e-3;
}

}  // namespace slicesim
