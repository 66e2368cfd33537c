// Routes on a twisted or damaged torus: traffic is spread over all shortest paths.
#pragma once

#include <span>
#include <vector>

#include "topology/torus.h"
#include "topology/wire_load.h"

namespace slicesim {

// A path's share of the traffic is in proportion to the product of its links' weights. Equal
// weights spread it evenly, and a link of weight 0 is down.
class SpreadRouter {
 public:
  // `weights` is by link, and 0 where there is no link.
  SpreadRouter(const Torus& torus, std::vector<double> weights);

  // Appends the loads of sending `amount` from `source` to each of `targets`. Returns the hops to
  // the farthest, or kUnreachable.
  int Route(int source, std::span<const int> targets, double amount, WireLoads& loads);

  // The same from each of `chips`, with one load for each link.
  int RouteAllPairs(std::span<const int> chips, WireLoads& loads);

 private:
  int Search(int source, int targets);

  const Torus* torus_;
  std::vector<double> weights_;
  // By chip, and reset after each search.
  std::vector<int> hops_;
  std::vector<double> paths_;   // The weight of all shortest paths to it.
  std::vector<double> demand_;  // What ends at it or passes through it.
  std::vector<int> reached_;    // In the order of the search.
  LoadTally tally_;
};

// 1 for each link that is up. `link_shares` is by link, or empty.
std::vector<double> EvenWeights(const Torus& torus, const std::vector<double>& link_shares);

// Weights under which an all-to-all over the whole torus loads the links of each axis about evenly,
// as the routing tables of a damaged TPU slice are optimised to do (Zu et al., NSDI 2024).
std::vector<double> BalancedWeights(const Torus& torus, const std::vector<double>& link_shares);

}  // namespace slicesim
