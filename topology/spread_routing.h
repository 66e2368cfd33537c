// Routes on a twisted or damaged torus: traffic is spread over all shortest paths.
#pragma once

#include <span>
#include <vector>

#include "topology/link_graph.h"
#include "topology/torus.h"
#include "topology/wire_load.h"

namespace slicesim {

// An amount of traffic for one chip.
struct Demand {
  int chip;
  double amount;
};

// The shortest paths from one chip to some others, as a graph of numbered stops. Stop 0 is the
// source.
struct ShortestPaths {
  struct Hop {
    int from;
    int to;
    int link;
  };

  std::vector<Hop> hops;       // The farthest from the source first.
  std::vector<double> demand;  // By stop.
  int longest = 0;             // In hops, or kUnreachable.
};

// Appends the loads of the paths. A path's share of the traffic is in proportion to the product of
// its links' weights. `weights` is by link, or empty to spread the traffic evenly.
void Spread(const ShortestPaths& paths, std::span<const double> weights, WireLoads& loads);

class PathFinder {
 public:
  // `link_shares` is by link, or empty; a link whose share is 0 is down.
  PathFinder(const Torus& torus, const std::vector<double>& link_shares);

  ShortestPaths Find(int source, std::span<const Demand> demands);

 private:
  const Torus* torus_;
  HopSearch search_;
  std::vector<int> stop_of_chip_;  // Reset after each call.
};

// Weights under which `movable`, on top of `fixed`, loads the links of each axis about evenly, as
// the routing tables of a damaged TPU slice are optimised to do (Zu et al., NSDI 2024). `fixed` is
// by link.
std::vector<double> BalancedWeights(const Torus& torus, std::span<const double> fixed,
                                    std::span<const ShortestPaths> movable);

}  // namespace slicesim
