// Which requests a replica runs in each step, and the pages of the KV cache that they hold. It
// knows nothing of time.
#pragma once

#include <deque>
#include <vector>

#include "sim/workload/serve/server.h"

namespace slicesim {

// A request that the server has been sent.
struct Sequence {
  int input_tokens = 0;
  int output_tokens = 0;
  int cached = 0;    // Tokens whose keys and values are in the cache.
  int produced = 0;  // Tokens of its reply so far.
  int planned = 0;   // Tokens that the next step adds to the cache.
  int64_t pages = 0;
  Seconds sent;
  Seconds first_token;
  Seconds last_token;

  // The tokens to compute before it gives another. After a preemption, that includes its reply.
  int pending() const { return input_tokens + produced - cached; }
  int remaining() const { return output_tokens - produced; }
  bool decodes() const { return produced > 0 && pending() == 1; }
};

class Scheduler {
 public:
  explicit Scheduler(const Server& server);

  void Enqueue(const Sequence& sequence) { waiting_.push_back(sequence); }
  bool has_waiting() const { return !waiting_.empty(); }
  // Oldest first.
  std::vector<Sequence>& running() { return running_; }

  // Sets each running request's `planned`. There must be a request.
  void PlanStep();
  // Plans up to `most` steps in all, if they only decode and nothing else would change. Returns how
  // many. `planned` is then the sum over them.
  int RepeatStep(int most);
  // The mean of the planned steps.
  const Batch& BatchOf(int repeats);
  // Frees the requests whose replies are complete.
  void DropFinished();

  int64_t pages_in_use() const { return memory_.pages - free_pages_; }
  int64_t preemptions() const { return preemptions_; }
  // Whether the last plan left a request waiting for pages.
  bool cache_full() const { return cache_full_; }

 private:
  int PlanDecoding();
  int PlanPrompts(int budget, bool may_admit);
  bool Admit();
  bool HasRoomFor(const Sequence& sequence) const;
  void PreemptNewest();
  int64_t PagesToHold(const Sequence& sequence, int tokens) const;
  void TakePages(Sequence& sequence, int64_t pages);

  const ServeConfig& config_;
  const ServerMemory& memory_;
  const std::vector<Attention>& attentions_;
  std::deque<Sequence> waiting_;
  std::vector<Sequence> running_;
  Batch batch_;
  int64_t free_pages_;
  int64_t preemptions_ = 0;
  bool cache_full_ = false;
  bool only_decodes_ = false;
};

}  // namespace slicesim
