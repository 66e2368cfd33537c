// The ICI routes of one slice, with its dead links.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "topology/spread_routing.h"
#include "topology/torus.h"
#include "topology/wire_load.h"

namespace slicesim {

// Traffic keeps its x-y-z route unless the torus is twisted or a link on that route is down; then
// it is spread over the shortest paths that are left. Each method appends loads on the torus's link
// numbers, and returns the most hops, or kUnreachable.
class SliceRouter {
 public:
  // `link_shares` is by link, or empty. Only whether a share is 0 matters here.
  SliceRouter(const Torus& torus, std::vector<double> link_shares);

  bool has_dead_links() const { return has_dead_links_; }
  bool IsDown(int link) const { return has_dead_links_ && link_shares_[link] == 0; }

  int Route(int from, int to, double amount, WireLoads& loads);

  // One unit from each of `chips` to each of them; a chip may be listed twice.
  int RouteAllPairs(const std::vector<int>& chips, WireLoads& loads);

  // RouteAllPairs is, pair by pair, RouteBalanced if this holds and Route if not.
  bool BalancesAllPairs(std::span<const int> chips) const;
  int RouteBalanced(int from, int to, double amount, WireLoads& loads);

 private:
  struct Routed {
    WireLoads loads;
    int hops;
  };

  Routed FindAllPairs(const std::vector<int>& chips);
  Routed FindAllPairsOfWholeTorus(const std::vector<int>& chips);
  bool AnyDown(std::span<const WireLoad> loads) const;
  SpreadRouter& Even();
  SpreadRouter& Balanced();

  const Torus* torus_;
  std::vector<double> link_shares_;
  bool has_dead_links_;
  std::optional<SpreadRouter> even_;
  std::optional<SpreadRouter> balanced_;
  absl::flat_hash_map<std::vector<int>, Routed> all_pairs_;
};

// The distance between two of the chips that are far apart: the farthest two, if they are a block.
int Span(const Torus& torus, std::span<const int> chips);

}  // namespace slicesim
