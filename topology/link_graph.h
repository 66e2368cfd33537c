// Questions about a torus as a graph.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "topology/torus.h"

namespace slicesim {

inline constexpr int kUnreachable = -1;

// Breadth-first search over the links that are up. A search costs only as much as it reaches.
class HopSearch {
 public:
  // `link_shares` is by link, or empty; a link whose share is 0 is down.
  HopSearch(const Torus& torus, std::vector<double> link_shares);
  ~HopSearch();

  bool IsUp(int link) const { return link_shares_.empty() || link_shares_[link] > 0; }

  // Searches until it has reached all `targets` or, if there are none, all that it can. Returns the
  // hops to the farthest target, or kUnreachable.
  int Run(int source, std::span<const int> targets);

  // Of the last search: the chips, nearest first, and by chip the hops or kUnreachable.
  std::span<const int> reached() const { return reached_; }
  const std::vector<int>& hops() const { return hops_; }

 private:
  struct Graph;

  std::vector<double> link_shares_;
  std::unique_ptr<Graph> graph_;
  std::vector<int> reached_;
  std::vector<int> hops_;
};

// Hops from `source` to each chip, or kUnreachable. `link_shares` is by link, or empty; a link
// whose share is 0 is down.
std::vector<int> HopsFrom(const Torus& torus, int source,
                          const std::vector<double>& link_shares = {});

int Diameter(const Torus& torus);

// The links that enter the chips whose coordinate on `axis` is in [begin, end).
int LinksIntoSlab(const Torus& torus, int axis, int begin, int end);

// The fewest links that cross, one way, a cut through the middle of an axis; 0 for one chip.
int BisectionLinks(const Torus& torus);

}  // namespace slicesim
