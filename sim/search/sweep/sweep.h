// Runs the variants of a sweep, and picks the best.
#pragma once

#include <functional>

#include "absl/status/status.h"
#include "proto/sweep_result.pb.h"
#include "sim/search/sweep/journal.h"
#include "sim/search/sweep/setup.h"

namespace slicesim {

struct SweepOptions {
  int workers = 1;
  Journal* journal = nullptr;  // Gets each row as it finishes.
  // Called with the share of the missing rows that is done.
  std::function<void(double)> on_progress;
};

// Adds the rows that `sweep`, which starts as the setup's header, lacks. On Ctrl-C it returns
// CancelledError, and `sweep` has those that were finished.
absl::Status RunMissingRows(const SweepSetup& setup, const SweepOptions& options,
                            proto::SweepResult& sweep);

// Ranks the rows and describes the winner. If all variants of a whole sweep are refused for one
// reason, the fault is the scenario's, and that error is returned.
absl::Status Conclude(const SweepSetup& setup, proto::SweepResult& sweep);

}  // namespace slicesim
