// Finding the rows that an earlier run of a sweep left behind.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "proto/sweep_result.pb.h"
#include "sim/search/sweep/journal.h"

namespace slicesim {

// Where the rows bound for `output` wait. Empty if it is not a regular file, nor can become one.
std::string JournalPathFor(const std::string& output);

// `header` with the rows of the journal or, if that has none, of the finished result at
// `stored_result` (which may be empty). Rows of another sweep or shard are refused. The journal is
// left ready for more rows.
absl::StatusOr<proto::SweepResult> Resume(const proto::SweepResult& header, Journal& journal,
                                          const std::string& stored_result);

}  // namespace slicesim
