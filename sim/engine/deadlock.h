#pragma once

#include <span>
#include <vector>

#include "absl/status/status.h"
#include "sim/engine/folding.h"
#include "sim/engine/program.h"

namespace slicesim {

// A collective that a class of groups has begun to join, or to run, and never ended.
struct StuckCollective {
  NodeId node;
  int group_class;
  std::vector<int> joined;  // Classes of devices.
};

// The error for a run in which nothing more can happen at `now`: its cause, and who waits for whom.
absl::Status ExplainDeadlock(const Program& program, const Folding& folding,
                             std::span<const Fault> faults, std::vector<StuckCollective> stuck,
                             Seconds now);

}  // namespace slicesim
