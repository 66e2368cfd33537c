#include "sim/run/trust/tell_apart.h"

#include <algorithm>
#include <cmath>

#include "sim/run/trust/shipped.h"

namespace slicesim {
namespace {

// `Run` is a result or a sweep's row.
template <typename Run>
bool ExceedsMargin(const Run& a, const Run& b, bool same_generation, double ratio) {
  const auto variance = [](const Run& run) {
    if (!run.has_interval()) return 0.0;
    return std::pow(std::log(run.interval().high_seconds() / run.total_seconds()), 2);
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
