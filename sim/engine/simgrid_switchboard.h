// `chips` and `links` detail: every host, every chip and the timekeeper is a SimGrid actor.
#pragma once

#include <simgrid/s4u/Semaphore.hpp>
#include <vector>

#include "sim/engine/platform.h"
#include "sim/engine/switchboard.h"

namespace slicesim {

class SimGridSwitchboard : public Switchboard {
 public:
  explicit SimGridSwitchboard(Platform& platform) : platform_(platform) {}

  void Run(const std::function<void()>& timekeeper) override;

 private:
  void Wake(std::span<const ActorId> actors) override;
  void Listen(ActorId actor);

  Platform& platform_;
  std::vector<simgrid::s4u::SemaphorePtr> bells_;  // By actor.
  simgrid::s4u::SemaphorePtr all_served_ = simgrid::s4u::Semaphore::create(0);
  size_t unserved_ = 0;
  bool closed_ = false;
};

}  // namespace slicesim
