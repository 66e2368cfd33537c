#include "sim/workload/serve/scheduler.h"

#include <algorithm>

#include "sim/workload/serve/serve_kernels.h"

namespace slicesim {

Scheduler::Scheduler(const Server& server)
    : config_(server.config),
      memory_(server.memory),
      attentions_(server.steps.attentions()),
      free_pages_(server.memory.pages) {}

void Scheduler::PlanStep() {
  cache_full_ = false;
  for (Sequence& sequence : running_) sequence.planned = 0;
  if (config_.rules().mixes_steps) {
    const int64_t earlier = preemptions_;
    const int budget = config_.max_tokens - PlanDecoding();
    only_decodes_ = PlanPrompts(budget, /*may_admit=*/preemptions_ == earlier) == 0;
  } else {
    only_decodes_ = PlanPrompts(config_.max_tokens, /*may_admit=*/true) == 0;
    if (only_decodes_) PlanDecoding();
  }
}

// Returns the tokens that it has planned. The oldest request always has room, once it is alone.
int Scheduler::PlanDecoding() {
  int tokens = 0;
  for (size_t i = 0; i < running_.size(); ++i) {
    if (!running_[i].decodes()) continue;
    const int64_t pages = PagesToHold(running_[i], 1);
    while (pages > free_pages_ && i < running_.size()) PreemptNewest();
    if (i == running_.size()) break;
    TakePages(running_[i], pages);
    tokens += running_[i].planned = 1;
  }
  return tokens;
}

// Returns the tokens that it has planned. Only the newest request can have part of a prompt left.
int Scheduler::PlanPrompts(int budget, bool may_admit) {
  int left = budget;
  const auto plan_newest = [&] {
    left -= running_.back().planned = std::min(left, running_.back().pending());
  };
  if (!running_.empty() && !running_.back().decodes()) plan_newest();
  while (may_admit && left > 0 && Admit()) plan_newest();
  return budget - left;
}

// A request starts only if its whole prompt has room.
bool Scheduler::Admit() {
  if (waiting_.empty() || running_.size() == config_.max_requests) return false;
  cache_full_ = !running_.empty() && !HasRoomFor(waiting_.front());
  if (cache_full_) return false;
  Sequence& admitted = running_.emplace_back(waiting_.front());
  waiting_.pop_front();
  TakePages(admitted, PagesToHold(admitted, admitted.pending()));
  return true;
}

bool Scheduler::HasRoomFor(const Sequence& sequence) const {
  const double reserve = config_.rules().reply_reserve;
  if (reserve == 0) return PagesToHold(sequence, sequence.pending()) <= free_pages_;
  // sglang-jax expects no more of a reply than this.
  constexpr int kLongestExpected = 4096;
  double tokens = sequence.pending() + std::min(sequence.remaining(), kLongestExpected);
  for (const Sequence& other : running_)
    tokens += reserve * std::min(other.remaining(), kLongestExpected);
  return memory_.PagesFor(static_cast<int64_t>(tokens)) <= free_pages_;
}

void Scheduler::PreemptNewest() {
  Sequence& preempted = waiting_.emplace_front(running_.back());
  running_.pop_back();
  TakePages(preempted, -preempted.pages);
  preempted.cached = preempted.planned = 0;
  ++preemptions_;
  cache_full_ = true;
}

int Scheduler::RepeatStep(int most) {
  if (!only_decodes_) return 1;
  int repeats = most;
  for (const Sequence& sequence : running_) repeats = std::min(repeats, sequence.remaining());
  const auto pages_for_all = [&] {
    int64_t pages = 0;
    for (const Sequence& sequence : running_) pages += PagesToHold(sequence, repeats);
    return pages;
  };
  while (repeats > 1 && pages_for_all() > free_pages_) repeats /= 2;
  for (Sequence& sequence : running_) {
    TakePages(sequence, PagesToHold(sequence, repeats));
    sequence.planned = repeats;
  }
  return repeats;
}

const Batch& Scheduler::BatchOf(int repeats) {
  batch_.decoding = batch_.prompts = batch_.prompt_tokens = 0;
  batch_.pairs.assign(attentions_.size(), {});
  for (const Sequence& sequence : running_) {
    if (sequence.planned == 0) continue;
    const bool decodes = sequence.decodes();
    ++(decodes ? batch_.decoding : batch_.prompts);
    if (!decodes) batch_.prompt_tokens += sequence.planned;
    for (size_t kind = 0; kind < attentions_.size(); ++kind) {
      const double pairs = PairsUpTo(attentions_[kind], sequence.cached + sequence.planned) -
                           PairsUpTo(attentions_[kind], sequence.cached);
      (decodes ? batch_.pairs[kind].decoding : batch_.pairs[kind].prompt) += pairs / repeats;
    }
  }
  return batch_;
}

void Scheduler::DropFinished() {
  std::erase_if(running_, [&](const Sequence& sequence) {
    if (sequence.remaining() == 0) free_pages_ += sequence.pages;
    return sequence.remaining() == 0;
  });
}

// The further pages that it needs for so many more tokens.
int64_t Scheduler::PagesToHold(const Sequence& sequence, int tokens) const {
  const int64_t length = sequence.cached + tokens;
  if (length <= sequence.pages * memory_.page_tokens) return 0;
  return memory_.PagesFor(length) - sequence.pages;
}

void Scheduler::TakePages(Sequence& sequence, int64_t pages) {
  sequence.pages += pages;
  free_pages_ -= pages;
}

}  // namespace slicesim
