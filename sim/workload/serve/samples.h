// A set of times, and its statistics.
#pragma once

#include <cstdint>
#include <vector>

#include "base/units.h"

namespace slicesim {

// All 0 for no times.
struct TimeStatistics {
  Seconds mean;
  Seconds median;
  Seconds p99;
};

class TimeSamples {
 public:
  // Equal times in a row take no more room than one.
  void Add(Seconds time, int64_t count = 1);

  // Percentiles interpolate between neighbours, as NumPy's do. It sorts the times.
  TimeStatistics Summarise();

 private:
  struct Run {
    Seconds time;
    int64_t count;
  };

  Seconds Percentile(double share) const;
  Seconds AtRank(int64_t rank) const;

  std::vector<Run> runs_;
  int64_t count_ = 0;
  Seconds sum_;
};

}  // namespace slicesim
