// The ICI routes of one slice, with its dead links.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "topology/spread_routing.h"
#include "topology/torus.h"
#include "topology/wire_load.h"

namespace slicesim {

// On a plain torus, traffic keeps its x-y-z route, and only what would cross a dead link is spread
// over the shortest paths that are left. On a twisted torus all traffic is spread. Each method
// appends loads on the torus's link numbers, and returns the most hops, or kUnreachable.
class SliceRouter {
 public:
  // `link_shares` is by link, or empty. Only whether a share is 0 matters here.
  SliceRouter(const Torus& torus, std::vector<double> link_shares);

  bool has_dead_links() const { return has_dead_links_; }
  bool IsDown(int link) const { return has_dead_links_ && link_shares_[link] == 0; }

  // `weights` is by link, for what is spread; if it is empty, all paths take equal shares.
  int Route(int from, int to, double amount, WireLoads& loads,
            std::span<const double> weights = {});

  // One unit from each of `chips` to each of them; a chip may be listed twice.
  int RouteAllPairs(const std::vector<int>& chips, WireLoads& loads);

  // The weights with which Route gives, pair by pair, what RouteAllPairs gives.
  std::span<const double> WeightsOfAllPairs(const std::vector<int>& chips);

 private:
  struct AllPairs {
    WireLoads loads;
    int hops = 0;
    std::vector<double> weights;
  };

  const AllPairs& AllPairsOf(const std::vector<int>& chips);
  AllPairs OnPlainTorus(const std::vector<int>& chips);
  AllPairs OnTwistedTorus(const std::vector<int>& chips);
  AllPairs OnWholeTwistedTorus(const std::vector<int>& chips);
  PathFinder& Finder();

  const Torus* torus_;
  std::vector<double> link_shares_;
  bool has_dead_links_;
  std::optional<PathFinder> finder_;
  absl::node_hash_map<std::vector<int>, AllPairs> all_pairs_;
};

}  // namespace slicesim
