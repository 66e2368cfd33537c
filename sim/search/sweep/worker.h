// One worker process, seen from its parent.
#pragma once

#include <sys/types.h>

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "sim/search/sweep/worker_pool.h"

namespace slicesim {

class Worker {
 public:
  static absl::StatusOr<std::unique_ptr<Worker>> Start(const TaskRunner& run);
  Worker(const Worker&) = delete;
  // Kills the process.
  ~Worker();

  // Starts a task. Await its answer before giving another.
  void Give(int task) const;
  // For poll(): it is readable once Await would return at once.
  int descriptor() const { return socket_; }
  // The answer, or how the process died. After that the worker is of no more use.
  absl::StatusOr<std::string> Await() const;

 private:
  Worker(pid_t process, int socket) : process_(process), socket_(socket) {}

  pid_t process_;
  int socket_;
};

}  // namespace slicesim
