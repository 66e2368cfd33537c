// What a profile measured, in the terms of the op graph that replays it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/units.h"
#include "proto/profile_result.pb.h"
#include "sim/graph/kernel.h"

namespace slicesim {

// Its times are the means of one execution.
struct MeasuredOp {
  Seconds time;
  // What a compute op does, where the profile tells. The graph has its time instead.
  std::optional<Kernel> kernel;
  // Of a simulated collective, without the wait for other devices. Absent if it ended unseen,
  // behind compute.
  std::optional<Seconds> transfer;
};

struct MeasuredRun {
  proto::ProfileResult figures;  // Without the shortfalls, which need a simulation.
  std::vector<MeasuredOp> ops;   // By OpId.
  // All that take a notable share of the profile's time, as `workload.profile.module` names them.
  std::vector<std::string> modules;
};

}  // namespace slicesim
