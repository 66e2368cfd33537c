#pragma once

#include "proto/sweep_result.pb.h"

namespace slicesim {

// Puts the rows in their one order, and fills in the counts and each row's distance from the best.
void RankRows(proto::SweepResult& sweep);

// Whether all variants of a ranked sweep are refused for one reason. The fault is then the
// scenario's.
bool AllRefusedAlike(const proto::SweepResult& sweep);

}  // namespace slicesim
