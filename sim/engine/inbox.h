// How actors talk. Each is an event loop on one semaphore. The timekeeper moves time on only when
// all the others are waiting, so everything that happens at one instant is seen together.
#pragma once

#include <functional>
#include <simgrid/s4u/Semaphore.hpp>
#include <span>
#include <vector>

#include "sim/graph/op_graph.h"

namespace slicesim {

struct Signal {
  enum class Kind {
    kLaunch,  // Begin the program.
    kStart,   // The node is ready on the device.
    kDone,    // The node has ended for the device; for a permute, in one of its groups.
    kExit,    // The device has finished the program.
  };

  Kind kind;
  int device;  // A class.
  NodeId node = 0;
};

class Inbox;

// What the actors of one run share. Any SimGrid call may switch actors, so signals are posted
// first and their readers woken afterwards.
class Switchboard {
 public:
  void Post(Inbox& inbox, const Signal& signal);
  void PostToTimekeeper(const Signal& signal) { for_timekeeper_.push_back(signal); }

  // For the timekeeper: lets the other actors run until all of them wait, and swaps what they
  // posted to it into `signals`.
  void RunOthers(std::vector<Signal>& signals);

  // For the other actors: hands each batch of signals to `handle`, until Close.
  void Serve(Inbox& inbox, const std::function<void(std::span<const Signal>)>& handle);

  // Ends every Serve.
  void Close(std::span<Inbox* const> inboxes);

 private:
  void WakePosted();

  simgrid::s4u::SemaphorePtr all_waiting_ = simgrid::s4u::Semaphore::create(0);
  std::vector<Signal> for_timekeeper_;
  std::vector<Inbox*> to_wake_;
  int awake_ = 0;
  bool closed_ = false;
};

class Inbox {
 private:
  friend Switchboard;

  simgrid::s4u::SemaphorePtr bell_ = simgrid::s4u::Semaphore::create(0);
  std::vector<Signal> signals_;
};

}  // namespace slicesim
