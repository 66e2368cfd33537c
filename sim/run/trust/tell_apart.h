// Whether a predicted difference between two runs is more than the model's error on such a
// difference.
#pragma once

#include "proto/result.pb.h"
#include "proto/sweep_result.pb.h"

namespace slicesim {

// `ratio` is of their times, or of figures in proportion to those, such as cost; either way round.
//
// Two steps on one generation share most of their error, so the margin is that of the measured
// pairs, plus whatever makes one interval wider than the other. Any other two runs are taken to err
// apart. Runs without an interval, as on the ideal machine, differ if their figures do.
bool CanTellApart(const proto::Result& a, const proto::Result& b, double ratio);
bool CanTellApart(const proto::SweepRow& a, const proto::SweepRow& b, double ratio);

}  // namespace slicesim
