#pragma once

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

  // By wire.
  const std::vector<double>& totals() const { return totals_; }

  void Clear() {
    for (const int wire : touched_) totals_[wire] = 0;
    touched_.clear();
  }

  // Appends the totals, one for each wire, and clears them.
  void Drain(WireLoads& into) {
    for (const int wire : touched_) into.push_back({wire, totals_[wire]});
    Clear();
  }

 private:
  std::vector<double> totals_;
  std::vector<int> touched_;
};

}  // namespace slicesim
