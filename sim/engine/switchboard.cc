#include "sim/engine/switchboard.h"

#include <utility>

namespace slicesim {

ActorId Switchboard::AddActor(Handler handle) {
  actors_.push_back({std::move(handle)});
  return actors() - 1;
}

void Switchboard::Serve(ActorId actor) {
  batch_.clear();
  batch_.swap(actors_[actor].inbox);
  actors_[actor].handle(batch_);
}

void Switchboard::Wake(std::span<const ActorId> actors) {
  for (const ActorId actor : actors) Serve(actor);
}

void Switchboard::RunOthers(std::vector<Signal>& signals) {
  while (!to_wake_.empty()) {
    awake_.clear();
    awake_.swap(to_wake_);
    Wake(awake_);
  }
  signals.clear();
  signals.swap(for_timekeeper_);
}

}  // namespace slicesim
