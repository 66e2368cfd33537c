#pragma once

#include "proto/sweep_result.pb.h"

namespace slicesim {

// Puts the rows in their one order, and fills in the counts and each row's distance from the best.
void RankRows(proto::SweepResult& sweep);

}  // namespace slicesim
