// A SimGrid flow loads all its links equally, so a route that splits becomes several flows.
#pragma once

#include <vector>

#include "topology/network.h"

namespace slicesim {

struct FlowPath {
  std::vector<int> wires;
  double bytes;
};

// Paths that add up to `loads`, which Network::Route gave for one message from `sender`.
std::vector<FlowPath> SplitIntoPaths(const Network& network, DeviceId sender, WireLoads loads);

}  // namespace slicesim
