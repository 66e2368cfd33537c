#pragma once

#include "proto/sweep_result.pb.h"

namespace slicesim {

// Sorts the rows, best first, into an order that does not depend on when each finished. Fills in
// the counts and each row's distance from the best.
void RankRows(proto::SweepResult& sweep);

// Whether the first of the ranked rows runs, fits, and is one that MaxText accepts.
bool HasWinner(const proto::SweepResult& sweep);

// Whether all variants of a ranked sweep are refused for one reason. The fault is then the
// scenario's.
bool AllRefusedAlike(const proto::SweepResult& sweep);

}  // namespace slicesim
