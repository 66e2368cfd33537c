#pragma once

#include "base/units.h"

namespace slicesim {

// The latest time that counts as the same instant as `time`. Sums that are equal in exact
// arithmetic differ in their last bits, and differently at each level of detail.
inline Seconds EndOfInstant(Seconds time) { return time * (1 + 1e-12); }

}  // namespace slicesim
