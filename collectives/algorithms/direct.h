// Collectives of one step, in which everything is sent straight to where it belongs.
#pragma once

#include "collectives/collective.h"
#include "collectives/schedule.h"

namespace slicesim {

// For kAllToAll, kPermute, kShift, kScatter, kOffload and kReload.
Schedule DirectSchedule(Collective collective, int members);

}  // namespace slicesim
