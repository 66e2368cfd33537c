// From one variant to its row.
#pragma once

#include "absl/strings/string_view.h"
#include "proto/sweep_result.pb.h"
#include "sim/search/sweep/plan.h"

namespace slicesim {

// The statuses of a row.
inline constexpr char kRowOk[] = "ok";
inline constexpr char kRowOutOfMemory[] = "out_of_memory";
inline constexpr char kRowRefused[] = "refused";
inline constexpr char kRowCrashed[] = "crashed";

// Runs the variant as `run` would. The row names no file of the scenario's, so that it is the same
// on every machine.
proto::SweepRow RunVariant(const SweepPlan& plan, int index);

proto::SweepRow CrashedRow(const SweepPlan& plan, int index, absl::string_view reason);

}  // namespace slicesim
