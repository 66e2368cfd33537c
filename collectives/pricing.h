#pragma once

#include <vector>

#include "collectives/schedule.h"
#include "collectives/tariff.h"
#include "collectives/traffic.h"

namespace slicesim {

struct TeamTariffs {
  std::vector<Tariff> distinct;
  std::vector<int> of_team;  // An index into `distinct`.
};

// A step costs a team its longest route's latency, plus the time of the fullest wire that it uses,
// counting what all teams put on that wire. `scratch` is clear before and after.
TeamTariffs PriceSchedule(const Fleet& fleet, const Schedule& schedule, LoadTally& scratch);

}  // namespace slicesim
