// What `sweep` and `merge` print.
#pragma once

#include <string>

#include "proto/sweep_result.pb.h"

namespace slicesim {

// Up to `most_rows` of the variants that run, a few of those that cannot, and the winner's set-up.
std::string ToText(const proto::SweepResult& sweep, int most_rows);

// The same text as ToJson, in a fraction of the memory.
std::string ToJsonInBatches(const proto::SweepResult& sweep);

// Copies no row on the way.
proto::SweepResult WithoutRows(const proto::SweepResult& sweep);

// A row for each variant, and a column for each path that is set.
std::string ToCsv(const proto::SweepResult& sweep);

}  // namespace slicesim
