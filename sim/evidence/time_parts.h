// A run's time in parts that a user can act on, and how the parts of two runs differ.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/compare.pb.h"
#include "sim/scenario/scenario_file.h"

namespace slicesim {

struct TimePart {
  std::string name;  // Such as "recomputation" or "traffic over fsdp".
  double seconds = 0;
  std::map<std::string, double> by_op;  // The same by op, as far as ops account for it.
};

// They add up to the total of `result`, which is that of `file`. A scenario with faults is run
// again without them, and then with one more kind at a time: each kind's part is what it adds.
absl::StatusOr<std::vector<TimePart>> TimePartsOf(const ScenarioFile& file,
                                                  const proto::Result& result);

// They add up to the job's expected time. `step` are the parts of one step.
std::vector<TimePart> TimePartsOf(const proto::JobResult& job, std::span<const TimePart> step);

// The parts that differ by more than rounding, the largest change first.
std::vector<proto::Cause> CausesBetween(std::span<const TimePart> a, std::span<const TimePart> b);

}  // namespace slicesim
