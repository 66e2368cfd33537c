#include "sim/workload/serve/replica.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "sim/workload/serve/scheduler.h"

namespace slicesim {
namespace {

// Steps that only decode the same requests are timed together, by their mean, up to this many.
constexpr int kMostRepeatedSteps = 64;
constexpr int64_t kMaxPlannedSteps = 30'000'000;

// Sends each request once it has arrived, and once fewer than `concurrency` are open.
class Client {
 public:
  explicit Client(const Load& load)
      : unsent_(load.requests),
        free_since_(std::min<size_t>(load.concurrency, load.requests.size())) {}

  bool has_unsent() const { return !unsent_.empty(); }

  Seconds NextSending() const {
    if (unsent_.empty() || free_since_.empty()) return Seconds::Infinite();
    return std::max(unsent_.front().arrival, free_since_.front());
  }

  Sequence Send() {
    const Sequence sequence{.input_tokens = unsent_.front().input_tokens,
                            .output_tokens = unsent_.front().output_tokens,
                            .sent = NextSending()};
    unsent_ = unsent_.subspan(1);
    free_since_.pop_front();
    return sequence;
  }

  void Close(Seconds now) { free_since_.push_back(now); }

 private:
  std::span<const Request> unsent_;
  std::deque<Seconds> free_since_;  // For each request that may yet be opened.
};

class Replica {
 public:
  Replica(const Server& server, std::span<const Seconds> op_times, const Load& load,
          int timeline_steps, ServiceLog& log)
      : steps_(server.steps),
        op_times_(op_times),
        timeline_steps_(timeline_steps),
        log_(log),
        client_(load),
        scheduler_(server) {
    for (auto* uses : {&work_.all_steps, &work_.decode_steps, &work_.mixed_steps})
      uses->resize(op_times.size());
  }

  absl::StatusOr<ReplicaWork> Run() && {
    while (client_.has_unsent() || scheduler_.has_waiting() || !scheduler_.running().empty()) {
      if (++log_.planned_steps > kMaxPlannedSteps) {
        return BadKey("workload.serve.requests",
                      absl::StrCat("serving these requests is past the limit of ",
                                   Count(kMaxPlannedSteps, "distinct step")),
                      "send fewer requests, or shorter ones");
      }
      Receive();
      Step();
    }
    log_.preemptions += scheduler_.preemptions();
    work_.end = now_;
    return std::move(work_);
  }

 private:
  // Both engines plan a step while the one before it runs. So a busy replica knows only the
  // requests that were sent before that one started.
  void Receive() {
    const bool busy = !scheduler_.running().empty();
    if (!busy && !scheduler_.has_waiting()) now_ = std::max(now_, client_.NextSending());
    while (client_.NextSending() <= (busy ? last_start_ : now_)) scheduler_.Enqueue(client_.Send());
  }

  void Step() {
    scheduler_.PlanStep();
    const int repeats = scheduler_.RepeatStep(StepsUntilNews());
    const Batch& batch = scheduler_.BatchOf(repeats);
    const Seconds duration = TimeOf(batch);
    Record(batch, repeats, duration);
    const Seconds first_end = now_ + duration;
    // Not the end less `duration`: rounding would then decide whether a request that was sent at
    // this very start is seen, as all are that wait behind `concurrency`.
    last_start_ = now_ + duration * (repeats - 1);
    now_ += duration * repeats;
    for (Sequence& sequence : scheduler_.running()) Advance(sequence, repeats, first_end);
    log_.itl.Add(duration, int64_t{repeats - 1} * batch.decoding);
    scheduler_.DropFinished();
  }

  // The planned step's repeats before the replica learns of another request.
  int StepsUntilNews() {
    const Seconds wait = client_.NextSending() - now_;
    if (wait == Seconds::Infinite()) return kMostRepeatedSteps;
    const double steps = std::ceil(wait / TimeOf(scheduler_.BatchOf(1))) + 1;
    return static_cast<int>(std::clamp<double>(steps, 1, kMostRepeatedSteps));
  }

  Seconds TimeOf(const Batch& batch) const {
    Seconds time;
    steps_.ForEachOp(batch, [&](OpId op, double times) { time += op_times_[op] * times; });
    return time;
  }

  // Past steps that have just ended, the first of them at `first_end`.
  void Advance(Sequence& sequence, int repeats, Seconds first_end) {
    sequence.cached += sequence.planned;
    if (sequence.pending() > 0) return;
    if (sequence.produced == 0) {
      sequence.first_token = first_end;
      log_.ttft.Add(first_end - sequence.sent);
      log_.first_tokens.push_back(first_end);
    } else {
      log_.itl.Add(first_end - sequence.last_token);
    }
    sequence.produced += repeats;
    sequence.last_token = now_;
    if (sequence.remaining() > 0) return;
    if (sequence.produced > 1)
      log_.tpot.Add((now_ - sequence.first_token) / (sequence.produced - 1));
    client_.Close(now_);
  }

  void Record(const Batch& batch, int repeats, Seconds duration) {
    Tally(batch, repeats, work_.all_steps);
    if (batch.decoding > 0)
      Tally(batch, repeats, batch.prompts > 0 ? work_.mixed_steps : work_.decode_steps);
    log_.most_pages = std::max(log_.most_pages, scheduler_.pages_in_use());
    log_.most_requests = std::max(log_.most_requests, batch.decoding + batch.prompts);
    if (scheduler_.cache_full()) log_.cache_full += duration * repeats;
    work_.timeline_truncated = work_.timeline.size() == timeline_steps_;
    if (!work_.timeline_truncated) work_.timeline.push_back({now_, batch, repeats});
  }

  void Tally(const Batch& batch, int repeats, std::vector<OpUse>& uses) const {
    steps_.ForEachOp(batch, [&](OpId op, double times) {
      uses[op].steps += repeats;
      uses[op].times += repeats * times;
    });
  }

  const StepParts& steps_;
  std::span<const Seconds> op_times_;
  int timeline_steps_;
  ServiceLog& log_;
  Client client_;
  Scheduler scheduler_;
  ReplicaWork work_;
  Seconds now_;
  Seconds last_start_;
};

}  // namespace

absl::StatusOr<ReplicaWork> RunReplica(const Server& server, std::span<const Seconds> op_times,
                                       const Load& load, int timeline_steps, ServiceLog& log) {
  return Replica(server, op_times, load, timeline_steps, log).Run();
}

}  // namespace slicesim
