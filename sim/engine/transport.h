// What carries the legs of collectives: the core's prices, or SimGrid's flows.
#pragma once

#include <functional>
#include <vector>

#include "collectives/instant.h"
#include "collectives/leg.h"
#include "sim/engine/outcome.h"

namespace slicesim {

// One class of groups running one leg.
struct LegRun {
  int execution;
  NodeId node;
  Leg* leg;
  int place;  // Of its first group in the leg's cohort.
  int group_class;
  Bytes size;        // Of the collective's buffer.
  Seconds overhead;  // Before the first step.
  bool halted;       // Whether the host of a member is down.
};

class Transport {
 public:
  virtual ~Transport() = default;

  virtual void Start(const LegRun& run, Seconds now) = 0;

  // From `now`, the network is in another state. Running legs keep what they have done.
  virtual void Reconfigure(int network, const std::function<bool(int execution)>& halted,
                           Seconds now) = 0;

  // Runs until some legs end or until `limit`, and returns that time. Appends their executions.
  virtual Seconds Advance(Seconds now, Seconds limit, std::vector<int>& ended) = 0;

  // Fills in how busy the wires were, and the number of flows.
  virtual void Report(Outcome& outcome) const = 0;
};

}  // namespace slicesim
