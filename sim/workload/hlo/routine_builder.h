// Decides what each instruction of a computation runs, and what it waits for.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/graph/cost_model.h"
#include "sim/workload/hlo/collectives.h"
#include "sim/workload/hlo/kernel_times.h"
#include "sim/workload/hlo/kernels.h"
#include "sim/workload/hlo/op_table.h"
#include "sim/workload/hlo/routine.h"

namespace slicesim::hlo {

struct Lowering {
  const Module& module;
  Kernels& kernels;
  Collectives& collectives;
  Caveats& caveats;
  OpTable& ops;
  KernelTimes& kernel_times;
  const Scores& scores;
  CostModel cost_model;  // For choosing between branches, and for findings.
  // A TPU runs instructions in the order printed, and only what lies between a start and its done
  // overlaps. Without such a schedule, an instruction waits for its operands, and a
  // collective also for the last of its kind among the same devices.
  bool in_order;
  Inflation inflation;
  std::optional<int> trip_count;  // Of loops that state none.
};

// `routines` is by computation, and must hold every one that this one runs.
absl::StatusOr<Routine> BuildRoutine(const Lowering& lowering, int computation,
                                     const std::vector<Routine>& routines);

}  // namespace slicesim::hlo
