#include "topology/slice_router.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "topology/ordered_routing.h"

namespace slicesim {

SliceRouter::SliceRouter(const Torus& torus, std::vector<double> link_shares)
    : torus_(&torus),
      link_shares_(std::move(link_shares)),
      has_dead_links_(std::ranges::count(link_shares_, 0) > 0) {}

int SliceRouter::Route(int from, int to, double amount, WireLoads& loads) {
  for (int direction = 0; direction < kDirections; ++direction) {
    const int link = torus_->Link(from, direction);
    if (torus_->Target(link) != to || IsDown(link)) continue;
    loads.emplace_back(link, amount);
    return 1;
  }
  if (!torus_->twisted()) {
    const size_t before = loads.size();
    const int hops = RouteInOrder(*torus_, from, to, amount, loads);
    if (!has_dead_links_ || !AnyDown(std::span(loads).subspan(before))) return hops;
    loads.resize(before);
  }
  return Even().Route(from, {&to, 1}, amount, loads);
}

int SliceRouter::RouteAllPairs(const std::vector<int>& chips, WireLoads& loads) {
  const auto [known, is_new] = all_pairs_.try_emplace(chips);
  if (is_new) known->second = FindAllPairs(chips);
  loads.insert(loads.end(), known->second.loads.begin(), known->second.loads.end());
  return known->second.hops;
}

bool SliceRouter::BalancesAllPairs(std::span<const int> chips) const {
  if (!has_dead_links_ || torus_->twisted()) return has_dead_links_;
  WireLoads loads;
  RouteAllPairsInOrder(*torus_, chips, loads);
  return AnyDown(loads);
}

int SliceRouter::RouteBalanced(int from, int to, double amount, WireLoads& loads) {
  return Balanced().Route(from, {&to, 1}, amount, loads);
}

SliceRouter::Routed SliceRouter::FindAllPairs(const std::vector<int>& chips) {
  Routed routed;
  if (BalancesAllPairs(chips)) {
    routed.hops = Balanced().RouteAllPairs(chips, routed.loads);
  } else if (!torus_->twisted()) {
    RouteAllPairsInOrder(*torus_, chips, routed.loads);
    routed.hops = Span(*torus_, chips);
  } else if (const size_t distinct = absl::flat_hash_set<int>(chips.begin(), chips.end()).size();
             distinct == torus_->chips() && chips.size() % distinct == 0) {
    return FindAllPairsOfWholeTorus(chips);
  } else {
    routed.hops = Even().RouteAllPairs(chips, routed.loads);
  }
  return routed;
}

// A healthy twisted torus looks the same from every chip. So each link carries what one sender puts
// on all the links of its direction.
SliceRouter::Routed SliceRouter::FindAllPairsOfWholeTorus(const std::vector<int>& chips) {
  WireLoads from_one;
  const double senders_per_chip = static_cast<double>(chips.size()) / torus_->chips();
  Routed routed{.hops = Even().Route(0, chips, senders_per_chip, from_one)};
  std::array<double, kDirections> by_direction = {};
  for (const auto& [link, amount] : from_one) by_direction[torus_->DirectionOf(link)] += amount;
  for (int link = 0; link < torus_->link_slots(); ++link) {
    routed.loads.emplace_back(link, by_direction[torus_->DirectionOf(link)]);
  }
  return routed;
}

bool SliceRouter::AnyDown(std::span<const WireLoad> loads) const {
  return std::ranges::any_of(loads, [&](const WireLoad& load) { return IsDown(load.wire); });
}

SpreadRouter& SliceRouter::Even() {
  if (!even_) even_.emplace(*torus_, EvenWeights(*torus_, link_shares_));
  return *even_;
}

SpreadRouter& SliceRouter::Balanced() {
  if (!balanced_) balanced_.emplace(*torus_, BalancedWeights(*torus_, link_shares_));
  return *balanced_;
}

int Span(const Torus& torus, std::span<const int> chips) {
  int from = chips[0];
  int longest = 0;
  for (int sweep = 0; sweep < 2; ++sweep) {
    const int start = from;
    for (const int chip : chips) {
      const int hops = torus.Distance(start, chip);
      if (hops > longest) std::tie(longest, from) = std::pair(hops, chip);
    }
  }
  return longest;
}

}  // namespace slicesim
