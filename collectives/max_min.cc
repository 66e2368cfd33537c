#include "collectives/max_min.h"

#include <algorithm>

#include "base/numbers.h"

namespace slicesim {

std::vector<double> MaxMinSharing::Paces(std::span<const WireUser> users) {
  constexpr double kRounding = 1 + 1e-9;
  std::vector<double> paces(users.size(), 1);
  std::vector<int> rising = FirstNumbers(users.size());
  const auto each_load = [&](std::span<const int> some, auto visit) {
    for (const int user : some) {
      for (const auto [wire, amount] : users[user].loads)
        visit(user, wire, amount * users[user].scale);
    }
  };
  each_load(rising, [&](int, int wire, double) { spare_[wire] = 1; });
  while (!rising.empty()) {
    each_load(rising, [&](int user, int wire, double) { demand_[wire] = 0, paces[user] = 1; });
    each_load(rising, [&](int, int wire, double busy) { demand_[wire] += busy; });
    each_load(rising, [&](int user, int wire, double) {
      if (spare_[wire] * kRounding < demand_[wire])
        paces[user] = std::min(paces[user], spare_[wire] / demand_[wire]);
    });
    const double level = paces[std::ranges::min(rising, {}, [&](int user) { return paces[user]; })];
    const auto stopped =
        std::ranges::partition(rising, [&](int user) { return paces[user] > level * kRounding; });
    if (stopped.size() == rising.size()) break;
    each_load(stopped,
              [&](int user, int wire, double busy) { spare_[wire] -= busy * paces[user]; });
    rising.erase(stopped.begin(), stopped.end());
  }
  return paces;
}

}  // namespace slicesim
