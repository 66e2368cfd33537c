// Long-lived worker processes. SimGrid has one engine per process, so threads are no option; and a
// process that crashes takes only its own task with it.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "absl/status/statusor.h"

namespace slicesim {

// Runs in a worker, on a copy of the caller's memory.
using TaskRunner = std::function<std::string(int task)>;

// Runs in the caller, as tasks finish. A task whose worker dies is given to a fresh worker; if that
// dies too, the answer is an error that says how.
using TaskCollector = std::function<absl::Status(int task, absl::StatusOr<std::string> answer)>;

// Ends early with the collector's first error, or with CancelledError on Ctrl-C. No worker outlives
// the call, or the caller's process.
absl::Status RunInWorkers(std::span<const int> tasks, int workers, const TaskRunner& run,
                          const TaskCollector& collect);

// The cores that this process may use.
int UsableCores();

}  // namespace slicesim
