#include "topology/spread_routing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>

namespace slicesim {
namespace {

constexpr int kNoStop = -1;

// The links that carry anything, in any round of balancing.
std::vector<int> LinksInUse(std::span<const double> fixed, std::span<const ShortestPaths> movable) {
  std::vector<bool> detoured(fixed.size());
  for (const ShortestPaths& paths : movable) {
    for (const ShortestPaths::Hop& hop : paths.hops) detoured[hop.link] = true;
  }
  std::vector<int> links;
  for (int link = 0; link < fixed.size(); ++link) {
    if (detoured[link] || fixed[link] > 0) links.push_back(link);
  }
  return links;
}

}  // namespace

void Spread(const ShortestPaths& paths, std::span<const double> weights, WireLoads& loads) {
  if (paths.hops.empty()) return;
  const auto weight_of = [&](int link) { return weights.empty() ? 1 : weights[link]; };
  std::vector<double> reaching(paths.demand.size());  // By stop: the weight of all paths to it.
  reaching[0] = 1;
  for (const auto [from, to, link] : std::views::reverse(paths.hops))
    reaching[to] += reaching[from] * weight_of(link);
  // From the far end inwards, each stop draws what ends at it or passes through it.
  std::vector<double> passing = paths.demand;
  for (const auto [from, to, link] : paths.hops) {
    const double amount = passing[to] / reaching[to] * reaching[from] * weight_of(link);
    loads.push_back({link, amount});
    passing[from] += amount;
  }
}

PathFinder::PathFinder(const Torus& torus, const std::vector<double>& link_shares)
    : torus_(&torus), search_(torus, link_shares), stop_of_chip_(torus.chips(), kNoStop) {}

ShortestPaths PathFinder::Find(int source, std::span<const Demand> demands) {
  ShortestPaths paths;
  std::vector<int> chips;  // By stop.
  const auto stop_at = [&](int chip) {
    if (stop_of_chip_[chip] == kNoStop) {
      stop_of_chip_[chip] = static_cast<int>(chips.size());
      chips.push_back(chip);
      paths.demand.push_back(0);
    }
    return stop_of_chip_[chip];
  };
  stop_at(source);
  for (const auto [chip, amount] : demands) {
    const int stop = stop_at(chip);
    paths.demand[stop] += amount;
  }
  paths.longest = search_.Run(source, chips);
  const std::span<const int> reached = search_.reached();
  for (auto chip = reached.rbegin(); *chip != source; ++chip) {
    if (stop_of_chip_[*chip] == kNoStop) continue;
    for (int direction = 0; direction < kDirections; ++direction) {
      const int nearer = torus_->Neighbour(*chip, direction);
      if (nearer == kNoChip || search_.hops()[nearer] != search_.hops()[*chip] - 1) continue;
      const int link = torus_->Link(nearer, Opposite(direction));
      if (search_.IsUp(link)) paths.hops.push_back({stop_at(nearer), stop_of_chip_[*chip], link});
    }
  }
  for (const int chip : chips) stop_of_chip_[chip] = kNoStop;
  return paths;
}

// Multiplicative weights: each round makes the links that are busier than their axis's mean less
// attractive. A round visits every hop, so more paths get fewer rounds.
std::vector<double> BalancedWeights(const Torus& torus, std::span<const double> fixed,
                                    std::span<const ShortestPaths> movable) {
  constexpr double kHopVisits = 3e7;
  constexpr double kMostRounds = 24;
  constexpr double kLargestStep = 1.5;
  double hops = 1;
  for (const ShortestPaths& paths : movable) hops += paths.hops.size();
  const int rounds = std::min(kMostRounds, kHopVisits / hops);
  const std::vector<int> links = LinksInUse(fixed, movable);
  std::vector<double> weights(torus.link_slots(), 1);
  std::vector<double> best = weights;
  std::vector<double> totals(weights.size());
  double least_peak = std::numeric_limits<double>::infinity();
  WireLoads loads;
  for (int round = 0; round < rounds; ++round) {
    for (const int link : links) totals[link] = fixed[link];
    for (const ShortestPaths& paths : movable) {
      loads.clear();
      Spread(paths, weights, loads);
      for (const auto [link, amount] : loads) totals[link] += amount;
    }
    std::array<double, kAxes> sum = {};
    std::array<double, kAxes> count = {};
    double peak = 0;
    for (const int link : links) {
      sum[torus.DirectionOf(link) / 2] += totals[link];
      count[torus.DirectionOf(link) / 2] += 1;
      peak = std::max(peak, totals[link]);
    }
    if (!std::isfinite(sum[0] + sum[1] + sum[2])) break;  // A long path's weight has overflowed.
    if (peak < least_peak) {
      least_peak = peak;
      best = weights;
    }
    for (const int link : links) {
      const int axis = torus.DirectionOf(link) / 2;
      const double room = sum[axis] / count[axis] / totals[link];
      // A link whose load is mostly fixed answers weakly to its weight, so it takes larger steps.
      weights[link] *=
          std::clamp(fixed[link] > 0 ? room * room : room, 1 / kLargestStep, kLargestStep);
    }
  }
  return best;
}

}  // namespace slicesim
