#include "collectives/tariff.h"

namespace slicesim {

Cost CostOf(const Tariff& tariff, Bytes size) {
  Cost total;
  Cost phase;
  Seconds longest_transfer;
  for (const Fare& fare : tariff) {
    const Cost track{fare.latency, Seconds(size.value() * fare.seconds_per_byte), fare.bottleneck};
    if (track.total() > phase.total()) phase = track;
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
