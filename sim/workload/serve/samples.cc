#include "sim/workload/serve/samples.h"

#include <algorithm>

namespace slicesim {

void TimeSamples::Add(Seconds time, int64_t count) {
  if (count == 0) return;
  if (runs_.empty() || runs_.back().time != time) runs_.push_back({time, 0});
  runs_.back().count += count;
  count_ += count;
  sum_ += time * static_cast<double>(count);
}

TimeStatistics TimeSamples::Summarise() {
  if (count_ == 0) return {};
  std::sort(runs_.begin(), runs_.end(),
            [](const Run& a, const Run& b) { return a.time.value() < b.time.value(); });
  return {sum_ / static_cast<double>(count_), Percentile(0.5), Percentile(0.99)};
}

Seconds TimeSamples::Percentile(double share) const {
  const double place = share * static_cast<double>(count_ - 1);
  const auto below = static_cast<int64_t>(place);
  const Seconds low = AtRank(below);
  return low + (AtRank(below + 1) - low) * (place - static_cast<double>(below));
}

Seconds TimeSamples::AtRank(int64_t rank) const {
  for (const Run& run : runs_) {
    if (rank < run.count) return run.time;
    rank -= run.count;
  }
  return runs_.back().time;
}

}  // namespace slicesim
