// How actors talk. Each is an event loop over an inbox. The timekeeper moves time on only when all
// inboxes are empty, so everything that happens at one instant is seen together.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/graph/op_graph.h"

namespace slicesim {

struct Signal {
  enum class Kind {
    kLaunch,    // To a host: begin the loop. To a chip: begin a step.
    kCompile,   // The host begins to compile a step for the device,
    kDispatch,  // or to dispatch it.
    kStart,     // The node is ready on the device.
    kDone,      // The node has ended for the device; for a permute, in one of its groups.
                // To a host: its compilation or dispatch has ended.
    kExit,      // To a host: the device has finished a step. To the timekeeper: the last one.
  };

  Kind kind;
  int device;  // A class.
  NodeId node = 0;
};

using ActorId = int;

// This one calls the event loops in turn, which spares a context switch for every signal.
// SimGridSwitchboard runs the same loops as SimGrid actors.
class Switchboard {
 public:
  using Handler = std::function<void(std::span<const Signal>)>;

  virtual ~Switchboard() = default;

  // Before Run: an actor that hands each batch of its signals to `handle`.
  ActorId AddActor(Handler handle);

  // Runs the timekeeper's body and, whenever it calls RunOthers, the other actors.
  virtual void Run(const std::function<void()>& timekeeper) { timekeeper(); }

  void Post(ActorId actor, const Signal& signal) {
    if (actors_[actor].inbox.empty()) to_wake_.push_back(actor);
    actors_[actor].inbox.push_back(signal);
  }
  void PostToTimekeeper(const Signal& signal) { for_timekeeper_.push_back(signal); }

  // For the timekeeper: lets the other actors run until their inboxes are empty, and swaps what
  // they posted to it into `signals`.
  void RunOthers(std::vector<Signal>& signals);

 protected:
  int actors() const { return static_cast<int>(actors_.size()); }

  // Runs the actor's handler on all that is in its inbox.
  void Serve(ActorId actor);

 private:
  struct Actor {
    Handler handle;
    std::vector<Signal> inbox;
  };

  // Returns when Serve has run for each of them.
  virtual void Wake(std::span<const ActorId> actors);

  std::vector<Actor> actors_;
  std::vector<ActorId> to_wake_;
  std::vector<ActorId> awake_;
  std::vector<Signal> batch_;
  std::vector<Signal> for_timekeeper_;
};

}  // namespace slicesim
