// From the events of one run to the op graph that replays them. Ops run in their recorded order.
// An asynchronous collective starts where its start stood, and what follows its done waits for it.
// The start itself holds the device for as long as it was measured to.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/graph/op_graph.h"
#include "sim/workload/profile/capture.h"
#include "sim/workload/profile/measured_run.h"

namespace slicesim::profile {

struct Replay {
  OpGraph graph;
  MeasuredRun measured;  // Of its figures, only the parts of the run.
  bool is_placed_as_recorded = false;
  bool assumes_dcn_peers = false;
  std::vector<int> compute_infos;
  std::vector<OpId> unsimulated;  // Collectives that keep their measured wait.
};

// With `as_recorded`, the program's devices lie where the profile says that they did, if it does.
absl::StatusOr<Replay> ReplayOf(const Capture& capture, const Module& module, bool as_recorded,
                                const Machine& machine, const Mesh& mesh);

}  // namespace slicesim::profile
