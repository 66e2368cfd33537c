// A computation as steps that wait for each other, with its loops still rolled up.
#pragma once

#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/units.h"
#include "sim/graph/op_graph.h"
#include "sim/workload/hlo/attention.h"

namespace slicesim::hlo {

// Runs an op, or calls routines, or only joins what it waits for.
struct Step {
  absl::InlinedVector<int, 4> after;  // Earlier steps.
  int op = -1;                        // A row of the OpTable.
  absl::InlinedVector<int, 4> calls;  // Each in turn, to its end, `passes` times over.
  double passes = 1;
};

struct Routine {
  std::vector<Step> steps;  // The last ends after all others.
  int depth = 0;            // Of calls.
  double executions = 1;    // An upper bound on the nodes that it unrolls to.
  Seconds weight;           // A rough time, for choosing between branches.
  ScoreWork scores;
};

// Adds one run of routines[entry] to the graph. All passes of a loop share their ops, and an op
// that never runs is left out.
void Unroll(const std::vector<Routine>& routines, int entry, std::vector<Op> ops, OpGraph& graph);

}  // namespace slicesim::hlo
