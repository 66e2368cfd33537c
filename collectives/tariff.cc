#include "collectives/tariff.h"

#include <algorithm>

namespace slicesim {

Cost SideBySide(const Cost& a, const Cost& b) {
  const Cost& fuller = b.transfer > a.transfer ? b : a;
  const Cost& other = b.transfer > a.transfer ? a : b;
  return {std::max(fuller.latency, other.total() - fuller.transfer), fuller.transfer,
          fuller.bottleneck};
}

Cost CostOf(const Tariff& tariff, Bytes size) {
  Cost total;
  Cost phase;
  Seconds longest_transfer;
  for (const Fare& fare : tariff) {
    phase = SideBySide(
        phase, {fare.latency, Seconds(size.value() * fare.seconds_per_byte), fare.bottleneck});
    if (!fare.ends_phase) continue;
    total.latency += phase.latency;
    total.transfer += phase.transfer;
    if (phase.transfer > longest_transfer) {
      longest_transfer = phase.transfer;
      total.bottleneck = phase.bottleneck;
    }
    phase = Cost();
  }
  return total;
}

}  // namespace slicesim
