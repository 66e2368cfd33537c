#include "sim/run/trust/tell_apart.h"

#include <algorithm>
#include <cmath>

#include "sim/run/trust/shipped.h"

namespace slicesim {
namespace {

double ErrorFactorOf(const proto::Result& run) {
  return run.interval().high_seconds() / run.total_seconds();
}

// While a server keeps up with its arrivals, they set its throughput, and so its cost. The slow end
// of its interval may be an overload, which is a matter for the limits and not for the ranking.
double ErrorFactorOf(const proto::SweepRow& row) {
  if (row.serve().has_best_case()) return row.total_seconds() / row.interval().low_seconds();
  return row.interval().high_seconds() / row.total_seconds();
}

// `Run` is a result or a sweep's row.
template <typename Run>
bool ExceedsMargin(const Run& a, const Run& b, bool same_generation, double ratio) {
  const auto variance = [](const Run& run) {
    if (!run.has_interval()) return 0.0;
    return std::pow(std::log(ErrorFactorOf(run)), 2);
  };
  double margin = variance(a) + variance(b);
  const proto::Support* pairs = ShippedSupport("pairs");
  if (pairs != nullptr && same_generation && a.has_train() && b.has_train()) {
    margin = std::min(margin,
                      std::pow(std::log(pairs->factor()), 2) + std::abs(variance(a) - variance(b)));
  }
  return std::pow(std::log(ratio), 2) > margin;
}

}  // namespace

bool CanTellApart(const proto::Result& a, const proto::Result& b, double ratio) {
  return ExceedsMargin(a, b, a.system().generation() == b.system().generation(), ratio);
}

bool CanTellApart(const proto::SweepRow& a, const proto::SweepRow& b, double ratio) {
  return ExceedsMargin(a, b, a.generation() == b.generation(), ratio);
}

}  // namespace slicesim
