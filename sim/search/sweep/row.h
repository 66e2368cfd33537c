// From one variant to its row.
#pragma once

#include "absl/strings/string_view.h"
#include "proto/sweep_result.pb.h"
#include "sim/engine/plan_store.h"
#include "sim/search/sweep/setup.h"

namespace slicesim {

// The statuses of a row.
inline constexpr char kRowOk[] = "ok";
inline constexpr char kRowOverLimit[] = "over_limit";
inline constexpr char kRowOutOfMemory[] = "out_of_memory";
inline constexpr char kRowRefused[] = "refused";
inline constexpr char kRowCrashed[] = "crashed";

// The objective `time` of one row by itself. `job` may be empty.
double TimeScoreOf(double total_seconds, const proto::JobResult& job);

// Runs the variant as `run` would. The row names no file of the scenario's, so that it is the same
// on every machine.
proto::SweepRow RunVariant(const SweepSetup& setup, int index, RecentPlans& recent_plans);

proto::SweepRow CrashedRow(const SweepSetup& setup, int index, absl::string_view reason);

}  // namespace slicesim
