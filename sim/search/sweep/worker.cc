#include "sim/search/sweep/worker.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "absl/strings/str_cat.h"

namespace slicesim {
namespace {

// A task is sent as an int, and an answer as its length and its bytes. Both return false if the
// other process is gone.
bool SendBytes(int socket, const void* data, size_t size) {
  const char* next = static_cast<const char*>(data);
  for (ssize_t sent = 0; size > 0; next += sent, size -= sent) {
    sent = send(socket, next, size, MSG_NOSIGNAL);
    if (sent < 0) return false;
  }
  return true;
}

bool ReceiveBytes(int socket, void* data, size_t size) {
  char* next = static_cast<char*>(data);
  for (ssize_t received = 0; size > 0; next += received, size -= received) {
    received = read(socket, next, size);
    if (received <= 0) return false;
  }
  return true;
}

// An exception must end the worker here, not unwind into its copy of the parent's stack.
// NOLINTNEXTLINE(bugprone-exception-escape)
[[noreturn]] void Serve(int socket, pid_t parent, const TaskRunner& run) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int task = 0; getppid() == parent && ReceiveBytes(socket, &task, sizeof task);) {
    std::string answer = run(task);
    const size_t length = answer.size();
    answer.insert(0, reinterpret_cast<const char*>(&length), sizeof length);
    if (!SendBytes(socket, answer.data(), answer.size())) break;
  }
  _exit(0);
}

absl::Status CannotStartWorker() {
  return absl::UnavailableError(absl::StrCat("cannot start a worker: ", std::strerror(errno),
                                             "\n  to fix: use fewer --jobs"));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Worker>> Worker::Start(const TaskRunner& run) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return CannotStartWorker();
  const pid_t parent = getpid();
  const pid_t process = fork();
  if (process == 0) Serve(ends[1], parent, run);
  const absl::Status started = process > 0 ? absl::OkStatus() : CannotStartWorker();
  close(ends[1]);
  if (started.ok()) return std::unique_ptr<Worker>(new Worker(process, ends[0]));
  close(ends[0]);
  return started;
}

Worker::~Worker() {
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  close(socket_);
}

// A failure to send needs no handling here: it means that the worker is dead, which Await reports.
void Worker::Give(int task) const { SendBytes(socket_, &task, sizeof task); }

absl::StatusOr<std::string> Worker::Await() const {
  if (size_t length = 0; ReceiveBytes(socket_, &length, sizeof length)) {
    std::string answer(length, '\0');
    if (ReceiveBytes(socket_, answer.data(), length)) return answer;
  }
  siginfo_t end{};
  waitid(P_PID, process_, &end, WEXITED | WNOWAIT);
  return absl::InternalError(end.si_code == CLD_EXITED
                                 ? absl::StrCat("its worker exited with code ", end.si_status)
                                 : absl::StrCat("its worker died of signal ", end.si_status, " (",
                                                strsignal(end.si_status), ")"));
}

}  // namespace slicesim
