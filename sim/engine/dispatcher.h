#pragma once

#include <optional>

#include "sim/engine/host_loop.h"
#include "sim/engine/switchboard.h"

namespace slicesim {

// A host on its way through the loop, for one class of devices. It stays at most one step ahead
// of them.
class Dispatcher {
 public:
  explicit Dispatcher(const HostLoop& loop)
      : loop_(loop),
        end_(loop.first_step + loop.steps),
        dispatched_(loop.first_step),
        launched_(loop.first_step),
        ended_(loop.first_step) {}

  // What to signal now, until there is nothing: kCompile, kDispatch, kLaunch or kExit.
  std::optional<Signal::Kind> Next();

  // A compilation or a dispatch has ended.
  void ChoreEnded();
  void StepEnded() { ++ended_; }

 private:
  enum class State { kFree, kCompiling, kCompiled, kDispatching, kExited };

  std::optional<Signal::Kind> NextChore();

  HostLoop loop_;
  State state_ = State::kFree;
  // Each is the number of the first step that has not come so far.
  int64_t end_;
  int64_t dispatched_;
  int64_t launched_;
  int64_t ended_;
};

}  // namespace slicesim
