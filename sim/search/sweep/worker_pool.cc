#include "sim/search/sweep/worker_pool.h"

#include <poll.h>
#include <sched.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <optional>
#include <vector>

#include "base/errors.h"
#include "sim/search/sweep/worker.h"

namespace slicesim {
namespace {

// While it lives, Ctrl-C makes a descriptor readable instead of ending the process. Workers started
// meanwhile never notice it.
class InterruptWatch {
 public:
  InterruptWatch() {
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    sigprocmask(SIG_BLOCK, &interrupt, &earlier_mask_);
    descriptor_ = signalfd(-1, &interrupt, SFD_NONBLOCK);
  }
  InterruptWatch(const InterruptWatch&) = delete;
  ~InterruptWatch() {
    close(descriptor_);
    sigprocmask(SIG_SETMASK, &earlier_mask_, nullptr);
  }

  int descriptor() const { return descriptor_; }
  bool Take() const {
    signalfd_siginfo signal;
    return read(descriptor_, &signal, sizeof signal) > 0;
  }

 private:
  sigset_t earlier_mask_{};
  int descriptor_;
};

class WorkerPool {
 public:
  WorkerPool(std::span<const int> tasks, int workers, const TaskRunner& run,
             const TaskCollector& collect)
      : waiting_(tasks),
        run_(run),
        collect_(collect),
        seats_(std::min<size_t>(workers, tasks.size())) {}

  absl::Status Run() {
    for (Seat& seat : seats_) RETURN_IF_ERROR(TakeNext(seat));
    while (!seats_.empty()) {
      std::vector<pollfd> watched;
      watched.reserve(seats_.size() + 1);
      for (const Seat& seat : seats_) watched.push_back({seat.worker->descriptor(), POLLIN});
      watched.push_back({interrupt_.descriptor(), POLLIN});
      poll(watched.data(), watched.size(), -1);
      for (size_t i = 0; i < seats_.size(); ++i) {
        if (watched[i].revents != 0) RETURN_IF_ERROR(Finish(seats_[i]));
      }
      if (watched.back().revents != 0 && interrupt_.Take()) return absl::CancelledError();
      std::erase_if(seats_, [](const Seat& seat) { return seat.worker == nullptr; });
    }
    return absl::OkStatus();
  }

 private:
  // A place for one worker, and the task that it has. It is empty once no task is left.
  struct Seat {
    std::unique_ptr<Worker> worker;
    int task = 0;
    bool is_second_try = false;
  };

  absl::Status Assign(Seat& seat, int task, bool is_second_try) {
    if (seat.worker == nullptr) {
      ASSIGN_OR_RETURN(seat.worker, Worker::Start(run_));
    }
    seat.task = task;
    seat.is_second_try = is_second_try;
    seat.worker->Give(task);
    return absl::OkStatus();
  }

  absl::Status TakeNext(Seat& seat) {
    if (waiting_.empty()) {
      seat.worker.reset();
      return absl::OkStatus();
    }
    const int task = waiting_.front();
    waiting_ = waiting_.subspan(1);
    return Assign(seat, task, /*is_second_try=*/false);
  }

  absl::Status Finish(Seat& seat) {
    const int task = seat.task;
    absl::StatusOr<std::string> answer = seat.worker->Await();
    if (!answer.ok()) seat.worker.reset();
    // A task whose worker died gets a second try, since the cause may lie elsewhere, such as in a
    // system that was short of memory.
    if (!answer.ok() && !seat.is_second_try) return Assign(seat, task, /*is_second_try=*/true);
    RETURN_IF_ERROR(collect_(task, std::move(answer)));
    return TakeNext(seat);
  }

  std::span<const int> waiting_;
  const TaskRunner& run_;
  const TaskCollector& collect_;
  InterruptWatch interrupt_;
  std::vector<Seat> seats_;
};

}  // namespace

absl::Status RunInWorkers(std::span<const int> tasks, int workers, const TaskRunner& run,
                          const TaskCollector& collect) {
  return WorkerPool(tasks, workers, run, collect).Run();
}

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace slicesim
