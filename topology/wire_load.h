#pragma once

#include <utility>
#include <vector>

namespace slicesim {

// An amount of traffic on a wire. A list of them may name a wire more than once.
struct WireLoad {
  int wire;
  double amount;
};
using WireLoads = std::vector<WireLoad>;

// Adds up loads by wire, in time proportional to their number.
class LoadTally {
 public:
  explicit LoadTally(int wires) : totals_(wires) {}

  // Amounts are above 0.
  void Add(int wire, double amount) {
    if (totals_[wire] == 0) touched_.push_back(wire);
    totals_[wire] += amount;
  }

  // Appends the totals, one for each wire, and clears them.
  void Drain(WireLoads& into) {
    for (const int wire : touched_) into.emplace_back(wire, std::exchange(totals_[wire], 0));
    touched_.clear();
  }

  // On a clear tally: calls `read` with the totals of `loads` by wire, and leaves it clear.
  template <typename Read>
  void WithTotalsOf(const WireLoads& loads, Read read) {
    for (const auto& [wire, amount] : loads) totals_[wire] += amount;
    read(std::as_const(totals_));
    for (const WireLoad& load : loads) totals_[load.wire] = 0;
  }

 private:
  std::vector<double> totals_;
  std::vector<int> touched_;
};

}  // namespace slicesim
