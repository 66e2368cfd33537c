#pragma once

#include <functional>
#include <vector>

#include "base/units.h"
#include "sim/graph/op_graph.h"

namespace slicesim {

// Work on a chip or a host, whose speed may change while it runs.
class Timers {
 public:
  struct Task {
    int device;   // A class.
    NodeId node;  // Or one of the two below.
    Seconds started;
  };

  static constexpr NodeId kDispatching = -1;
  static constexpr NodeId kCompiling = -2;

  // `work` is how long it takes at speed 1.
  void Start(const Task& task, Seconds work, double speed);
  void ChangeSpeeds(const std::function<double(const Task&)>& speed_of, Seconds now);

  // Infinite if nothing is running, or all of it is stopped.
  Seconds NextEnd() const { return heap_.empty() ? Seconds::Infinite() : heap_.front().end; }
  Task PopNext();

 private:
  struct Timer {
    Task task;
    Seconds work;  // What was left at `since`.
    Seconds since;
    double speed;
    Seconds end;
  };

  static Timer Make(const Task& task, Seconds work, Seconds since, double speed);

  std::vector<Timer> heap_;  // The earliest end first.
};

}  // namespace slicesim
