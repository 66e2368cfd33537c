#include "sim/engine/simgrid_switchboard.h"

#include "absl/strings/str_cat.h"

namespace slicesim {

void SimGridSwitchboard::Run(const std::function<void()>& timekeeper) {
  constexpr int kTimekeeperStackKibibytes = 1024;

  for (ActorId actor = 0; actor < actors(); ++actor) {
    bells_.push_back(simgrid::s4u::Semaphore::create(0));
    platform_.AddActor(absl::StrCat("actor ", actor), [this, actor] { Listen(actor); });
  }
  const auto run_and_close = [&] {
    timekeeper();
    closed_ = true;
    for (const simgrid::s4u::SemaphorePtr& bell : bells_) bell->release();
  };
  platform_.AddActor("timekeeper", run_and_close, kTimekeeperStackKibibytes);
  platform_.Run();
}

void SimGridSwitchboard::Wake(std::span<const ActorId> actors) {
  unserved_ = actors.size();
  for (const ActorId actor : actors) bells_[actor]->release();
  all_served_->acquire();
}

void SimGridSwitchboard::Listen(ActorId actor) {
  for (bells_[actor]->acquire(); !closed_; bells_[actor]->acquire()) {
    Serve(actor);
    if (--unserved_ == 0) all_served_->release();
  }
}

}  // namespace slicesim
