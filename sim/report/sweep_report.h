// What `sweep` and `merge` print.
#pragma once

#include <string>

#include "proto/sweep_result.pb.h"

namespace slicesim {

// Up to `most_rows` of the variants that run, a few of those that cannot, and the winner's set-up.
std::string ToText(const proto::SweepResult& sweep, int most_rows);

// The same JSON value as ToJson gives, with a line for each row. Rows are printed one by one, since
// protobuf holds all that it prints as a tree, at 14 times the size of the text.
std::string ToJsonByRows(const proto::SweepResult& sweep);

// Everything but the rows, which are not copied on the way.
proto::SweepResult WithoutRows(const proto::SweepResult& sweep);

// A row for each variant, and a column for each path that is set.
std::string ToCsv(const proto::SweepResult& sweep);

}  // namespace slicesim
