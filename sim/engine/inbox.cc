#include "sim/engine/inbox.h"

namespace slicesim {

void Switchboard::Post(Inbox& inbox, const Signal& signal) {
  if (inbox.signals_.empty()) {
    to_wake_.push_back(&inbox);
    ++awake_;
  }
  inbox.signals_.push_back(signal);
}

void Switchboard::WakePosted() {
  while (!to_wake_.empty()) {
    Inbox* inbox = to_wake_.back();
    to_wake_.pop_back();
    inbox->bell_->release();
  }
}

void Switchboard::RunOthers(std::vector<Signal>& signals) {
  if (awake_ > 0) {
    WakePosted();
    all_waiting_->acquire();
  }
  signals.clear();
  signals.swap(for_timekeeper_);
}

void Switchboard::Serve(Inbox& inbox, const std::function<void(std::span<const Signal>)>& handle) {
  std::vector<Signal> batch;
  for (inbox.bell_->acquire(); !closed_; inbox.bell_->acquire()) {
    batch.clear();
    batch.swap(inbox.signals_);
    handle(batch);
    if (--awake_ == 0) all_waiting_->release();
    WakePosted();
  }
}

void Switchboard::Close(std::span<Inbox* const> inboxes) {
  closed_ = true;
  for (Inbox* inbox : inboxes) inbox->bell_->release();
}

}  // namespace slicesim
