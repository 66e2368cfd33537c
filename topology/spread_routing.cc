#include "topology/spread_routing.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "topology/link_graph.h"

namespace slicesim {

SpreadRouter::SpreadRouter(const Torus& torus, std::vector<double> weights)
    : torus_(&torus),
      weights_(std::move(weights)),
      hops_(torus.chips(), kUnreachable),
      paths_(torus.chips()),
      demand_(torus.chips()),
      tally_(torus.link_slots()) {}

// Breadth-first, until every chip with a demand has all its shortest paths counted.
int SpreadRouter::Search(int source, int targets) {
  reached_ = {source};
  hops_[source] = 0;
  paths_[source] = 1;
  for (size_t next = 0; next < reached_.size(); ++next) {
    const int chip = reached_[next];
    if (demand_[chip] > 0 && --targets == 0) return hops_[chip];
    for (int direction = 0; direction < kDirections; ++direction) {
      const int link = torus_->Link(chip, direction);
      if (weights_[link] == 0) continue;
      const int neighbour = torus_->Target(link);
      if (hops_[neighbour] == kUnreachable) {
        hops_[neighbour] = hops_[chip] + 1;
        paths_[neighbour] = 0;
        reached_.push_back(neighbour);
      }
      if (hops_[neighbour] > hops_[chip]) paths_[neighbour] += paths_[chip] * weights_[link];
    }
  }
  return kUnreachable;
}

int SpreadRouter::Route(int source, std::span<const int> targets, double amount, WireLoads& loads) {
  int distinct = 0;
  for (const int target : targets) {
    if (demand_[target] == 0) ++distinct;
    demand_[target] += amount;
  }
  const int farthest = Search(source, distinct);
  // From the far end inwards, each chip draws its demand from the chips one hop nearer.
  for (auto chip = reached_.rbegin(); *chip != source; ++chip) {
    const double per_path = demand_[*chip] / paths_[*chip];
    for (int direction = 0; direction < kDirections && per_path > 0; ++direction) {
      const int nearer = torus_->Neighbour(*chip, direction);
      if (nearer == kNoChip || hops_[nearer] != hops_[*chip] - 1) continue;
      const int link = torus_->Link(nearer, Opposite(direction));
      if (weights_[link] == 0) continue;
      loads.emplace_back(link, per_path * paths_[nearer] * weights_[link]);
      demand_[nearer] += loads.back().amount;
    }
  }
  for (const int target : targets) demand_[target] = 0;
  for (const int chip : reached_) {
    demand_[chip] = 0;
    hops_[chip] = kUnreachable;
  }
  return farthest;
}

int SpreadRouter::RouteAllPairs(std::span<const int> chips, WireLoads& loads) {
  int farthest = 0;
  WireLoads from_one;
  for (const int source : chips) {
    from_one.clear();
    const int hops = Route(source, chips, 1, from_one);
    // Links are down both ways, so this is the first source, and the tally is still clear.
    if (hops == kUnreachable) return kUnreachable;
    farthest = std::max(farthest, hops);
    for (const auto& [link, amount] : from_one) tally_.Add(link, amount);
  }
  tally_.Drain(loads);
  return farthest;
}

std::vector<double> EvenWeights(const Torus& torus, const std::vector<double>& link_shares) {
  std::vector<double> weights(torus.link_slots());
  for (int link = 0; link < torus.link_slots(); ++link) {
    const bool up = torus.Target(link) != kNoChip && (link_shares.empty() || link_shares[link] > 0);
    weights[link] = up ? 1 : 0;
  }
  return weights;
}

// Multiplicative weights: each round makes the links that are busier than their axis's mean less
// attractive. A round costs chips x links, so larger slices get fewer, and none past 2,048 chips.
std::vector<double> BalancedWeights(const Torus& torus, const std::vector<double>& link_shares) {
  constexpr double kLinkVisits = 6e7;
  constexpr double kMostRounds = 24;
  constexpr double kLargestStep = 1.5;
  const int rounds = std::min(kMostRounds, kLinkVisits / torus.chips() / torus.link_slots());
  std::vector<int> chips(torus.chips());
  std::iota(chips.begin(), chips.end(), 0);
  std::vector<double> weights = EvenWeights(torus, link_shares);
  std::vector<double> best = weights;
  double least_peak = std::numeric_limits<double>::infinity();
  for (int round = 0; round < rounds && rounds > 1; ++round) {
    WireLoads loads;
    if (SpreadRouter(torus, weights).RouteAllPairs(chips, loads) == kUnreachable) break;
    std::array<double, kAxes> sum = {};
    std::array<double, kAxes> count = {};
    double peak = 0;
    for (const auto& [link, amount] : loads) {
      sum[torus.DirectionOf(link) / 2] += amount;
      count[torus.DirectionOf(link) / 2] += 1;
      peak = std::max(peak, amount);
    }
    if (peak < least_peak) std::tie(least_peak, best) = std::tuple(peak, weights);
    for (const auto& [link, amount] : loads) {
      const int axis = torus.DirectionOf(link) / 2;
      weights[link] *= std::clamp(sum[axis] / count[axis] / amount, 1 / kLargestStep, kLargestStep);
    }
  }
  return best;
}

}  // namespace slicesim
