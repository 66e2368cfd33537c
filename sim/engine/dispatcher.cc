#include "sim/engine/dispatcher.h"

namespace slicesim {

std::optional<Signal::Kind> Dispatcher::Next() {
  if (state_ == State::kFree && ended_ == end_) {
    state_ = State::kExited;
    return Signal::Kind::kExit;
  }
  if (launched_ == ended_ && launched_ < dispatched_) {
    ++launched_;
    return Signal::Kind::kLaunch;
  }
  const std::optional<Signal::Kind> chore = NextChore();
  if (chore != Signal::Kind::kDispatch || loop_.dispatch > Seconds(0)) return chore;
  // What takes no time needs no timer.
  ChoreEnded();
  return Next();
}

std::optional<Signal::Kind> Dispatcher::NextChore() {
  const int64_t step = dispatched_;
  const bool has_turn = step < end_ && (loop_.WaitsBefore(step) ? ended_ : launched_) == step;
  if (!has_turn || (state_ != State::kFree && state_ != State::kCompiled)) return std::nullopt;
  const bool compiles = state_ == State::kFree && loop_.RecompilesBefore(step);
  state_ = compiles ? State::kCompiling : State::kDispatching;
  return compiles ? Signal::Kind::kCompile : Signal::Kind::kDispatch;
}

void Dispatcher::ChoreEnded() {
  if (state_ == State::kDispatching) ++dispatched_;
  state_ = state_ == State::kCompiling ? State::kCompiled : State::kFree;
}

}  // namespace slicesim
