#include "topology/slice_router.h"

#include <algorithm>
#include <array>

#include "absl/container/flat_hash_set.h"
#include "topology/farthest_pair.h"
#include "topology/ordered_routing.h"

namespace slicesim {
namespace {

// Adds up an all-to-all, source by source, on top of loads that stay where they are.
class SpreadTraffic {
 public:
  SpreadTraffic(const Torus& torus, bool balance)
      : torus_(torus), fixed_(torus.link_slots()), hops_to_keep_(balance ? kMostHopsKept : 0) {}

  void AddFixed(const WireLoads& loads, double times = 1) {
    for (const auto [link, amount] : loads) fixed_[link] += amount * times;
  }

  void Add(ShortestPaths paths) {
    if (longest_ != kUnreachable)
      longest_ = paths.longest == kUnreachable ? kUnreachable : std::max(longest_, paths.longest);
    if (paths.hops.size() > hops_to_keep_) return Fix(paths, {});
    hops_to_keep_ -= paths.hops.size();
    movable_.push_back(std::move(paths));
  }

  int longest() const { return longest_; }

  // Appends one load for each link, and returns the weights by which paths were balanced.
  std::vector<double> Finish(WireLoads& loads) {
    std::vector<double> weights;
    if (!movable_.empty()) weights = BalancedWeights(torus_, fixed_, movable_);
    for (const ShortestPaths& paths : movable_) Fix(paths, weights);
    for (int link = 0; link < fixed_.size(); ++link) {
      if (fixed_[link] > 0) loads.push_back({link, fixed_[link]});
    }
    return weights;
  }

 private:
  // About 150 MB. Paths past that are spread evenly.
  static constexpr size_t kMostHopsKept = 10'000'000;

  void Fix(const ShortestPaths& paths, std::span<const double> weights) {
    scratch_.clear();
    Spread(paths, weights, scratch_);
    AddFixed(scratch_);
  }

  const Torus& torus_;
  std::vector<double> fixed_;  // By link.
  std::vector<ShortestPaths> movable_;
  size_t hops_to_keep_;
  int longest_ = 0;
  WireLoads scratch_;
};

// Tells quickly that most x-y-z routes are whole, by the three lines of chips that they follow.
class DamagedLines {
 public:
  DamagedLines(const Torus& torus, const std::vector<double>& link_shares) : torus_(torus) {
    damaged_.fill(std::vector<bool>(torus.chips()));
    for (int link = 0; link < torus.link_slots(); ++link) {
      const int axis = torus.DirectionOf(link) / 2;
      if (link_shares[link] == 0)
        damaged_[axis][FirstOfLine(torus.CoordinatesOf(torus.Source(link)), axis)] = true;
    }
  }

  bool OnRoute(int from, int to) const {
    Coordinates at = torus_.CoordinatesOf(from);
    for (int axis = 0; axis < kAxes; ++axis) {
      const int goal = torus_.CoordinatesOf(to)[axis];
      if (std::exchange(at[axis], goal) != goal && damaged_[axis][FirstOfLine(at, axis)])
        return true;
    }
    return false;
  }

 private:
  int FirstOfLine(Coordinates at, int axis) const {
    at[axis] = 0;
    return torus_.ChipAt(at);
  }

  const Torus& torus_;
  std::array<std::vector<bool>, kAxes> damaged_;  // By axis, and the first chip of a line along it.
};

std::vector<Demand> DemandsOf(const std::vector<int>& chips, double amount) {
  std::vector<Demand> demands;
  demands.reserve(chips.size());
  for (const int chip : chips) demands.push_back({chip, amount});
  return demands;
}

}  // namespace

SliceRouter::SliceRouter(const Torus& torus, std::vector<double> link_shares)
    : torus_(&torus),
      link_shares_(std::move(link_shares)),
      has_dead_links_(std::ranges::count(link_shares_, 0) > 0) {}

int SliceRouter::Route(int from, int to, double amount, WireLoads& loads,
                       std::span<const double> weights) {
  for (int direction = 0; direction < kDirections; ++direction) {
    const int link = torus_->Link(from, direction);
    if (torus_->Target(link) != to || IsDown(link)) continue;
    loads.emplace_back(link, amount);
    return 1;
  }
  if (!torus_->twisted()) {
    if (!has_dead_links_) return RouteInOrder(*torus_, from, to, amount, loads);
    const double intact = RouteIntactPart(*torus_, link_shares_, from, to, amount, loads);
    if (intact == 1) return torus_->Distance(from, to);
    amount *= 1 - intact;
  }
  const ShortestPaths paths = Finder().Find(from, std::array{Demand{to, amount}});
  Spread(paths, weights, loads);
  return paths.longest;
}

int SliceRouter::RouteAllPairs(const std::vector<int>& chips, WireLoads& loads) {
  const AllPairs& routed = AllPairsOf(chips);
  loads.insert(loads.end(), routed.loads.begin(), routed.loads.end());
  return routed.hops;
}

std::span<const double> SliceRouter::WeightsOfAllPairs(const std::vector<int>& chips) {
  return AllPairsOf(chips).weights;
}

const SliceRouter::AllPairs& SliceRouter::AllPairsOf(const std::vector<int>& chips) {
  const auto [known, is_new] = all_pairs_.try_emplace(chips);
  if (is_new) known->second = torus_->twisted() ? OnTwistedTorus(chips) : OnPlainTorus(chips);
  return known->second;
}

SliceRouter::AllPairs SliceRouter::OnPlainTorus(const std::vector<int>& chips) {
  AllPairs healthy{.hops = FarthestPair(*torus_, chips)};
  RouteAllPairsInOrder(*torus_, chips, healthy.loads);
  if (std::ranges::none_of(healthy.loads, [&](const WireLoad& load) { return IsDown(load.wire); }))
    return healthy;
  SpreadTraffic traffic(*torus_, /*balance=*/true);
  traffic.AddFixed(healthy.loads);
  const DamagedLines lines(*torus_, link_shares_);
  for (const int from : chips) {
    std::vector<Demand> detoured;
    WireLoads before;
    WireLoads after;
    for (const int to : chips) {
      if (!lines.OnRoute(from, to)) continue;
      RouteInOrder(*torus_, from, to, 1, before);
      const double intact = RouteIntactPart(*torus_, link_shares_, from, to, 1, after);
      if (intact < 1) detoured.push_back({to, 1 - intact});
    }
    if (detoured.empty()) continue;
    traffic.AddFixed(before, -1);  // Exact: all amounts are multiples of 1/8.
    traffic.AddFixed(after);
    traffic.Add(Finder().Find(from, detoured));
  }
  const bool cut = traffic.longest() == kUnreachable;
  AllPairs damaged{.hops = cut ? kUnreachable : std::max(healthy.hops, traffic.longest())};
  damaged.weights = traffic.Finish(damaged.loads);
  return damaged;
}

// Only a group that has the whole torus is balanced: any other shares links with its like.
SliceRouter::AllPairs SliceRouter::OnTwistedTorus(const std::vector<int>& chips) {
  const size_t distinct = absl::flat_hash_set<int>(chips.begin(), chips.end()).size();
  const bool whole = distinct == torus_->chips() && chips.size() % distinct == 0;
  if (whole && !has_dead_links_) return OnWholeTwistedTorus(chips);
  SpreadTraffic traffic(*torus_, /*balance=*/whole);
  const std::vector<Demand> demands = DemandsOf(chips, 1);
  for (const int from : chips) traffic.Add(Finder().Find(from, demands));
  AllPairs routed{.hops = traffic.longest()};
  routed.weights = traffic.Finish(routed.loads);
  return routed;
}

// A healthy twisted torus looks the same from every chip. So each link carries what one sender puts
// on all the links of its direction.
SliceRouter::AllPairs SliceRouter::OnWholeTwistedTorus(const std::vector<int>& chips) {
  const double senders_per_chip = static_cast<double>(chips.size()) / torus_->chips();
  const ShortestPaths paths = Finder().Find(0, DemandsOf(chips, senders_per_chip));
  WireLoads from_one;
  Spread(paths, {}, from_one);
  std::array<double, kDirections> by_direction = {};
  for (const auto& [link, amount] : from_one) by_direction[torus_->DirectionOf(link)] += amount;
  AllPairs routed{.hops = paths.longest};
  for (int link = 0; link < torus_->link_slots(); ++link) {
    routed.loads.emplace_back(link, by_direction[torus_->DirectionOf(link)]);
  }
  return routed;
}

PathFinder& SliceRouter::Finder() {
  if (!finder_) finder_.emplace(*torus_, link_shares_);
  return *finder_;
}

}  // namespace slicesim
