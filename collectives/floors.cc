#include "collectives/floors.h"

#include <algorithm>

namespace slicesim {

// Whatever its schedule, a chip takes in the shards of all other chips, once to reduce and once to
// gather, over the links that the algorithm can use.
Cost FloorOfAlgorithm(const Algorithm& algorithm, const Subcollective& subcollective, int axes,
                      const Network& network, Bytes size) {
  if (subcollective.medium != Medium::kIci || subcollective.collective == Collective::kScatter)
    return {};
  const Machine& machine = network.machine();
  const int members = static_cast<int>(subcollective.teams[0].size());
  const int per_chip = machine.devices_per_chip();
  const int passes = subcollective.collective == Collective::kAllReduce ? 2 : 1;
  const int links = network.SpreadsTraffic()
                        ? kDirections
                        : std::min(algorithm.inbound_links * per_chip, 2 * std::max(axes, 1));
  const Efficiency efficiency = EfficiencyOf(subcollective, machine.hardware());
  const BytesPerSecond rate =
      machine.hardware().ici_bandwidth * std::max(efficiency.neighbours, efficiency.routed);
  const int steps = algorithm.least_steps == nullptr ? 0 : algorithm.least_steps(members);
  return {network.IciLatency(per_chip == 1 ? 1 : 0) * steps * passes,
          size * subcollective.share * passes * (members - per_chip) / members / (rate * links)};
}

Seconds FloorOfTraffic(const Leg& leg, const Network& network, Bytes size) {
  const Subcollective& subcollective = leg.subcollective();
  if (subcollective.medium != Medium::kIci) return Seconds(0);
  const std::vector<DeviceId> devices = TeamDevices(subcollective, 0, leg.cohort().groups[0]);
  const Team team(network, devices);
  double byte_hops = 0;
  for (const Phase& phase : leg.schedule()) {
    for (const Strand& strand : phase) {
      for (const Run& run : strand) {
        for (const auto [from, to, weight, steps] : run.pattern->transfers)
          byte_hops += run.share * weight * std::min(steps, run.steps) * team.Distance(from, to);
      }
    }
  }
  int links = 0;
  for (int link = 0; link < team.torus().link_slots(); ++link)
    links += team.torus().Target(link) == kNoChip ? 0 : 1;
  const Hardware& hardware = network.machine().hardware();
  const Efficiency efficiency = EfficiencyOf(subcollective, hardware);
  return size * subcollective.share * byte_hops /
         (hardware.ici_bandwidth * std::max(efficiency.neighbours, efficiency.routed) * links);
}

}  // namespace slicesim
