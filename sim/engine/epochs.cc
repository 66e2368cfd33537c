#include "sim/engine/epochs.h"

#include <set>

#include "absl/strings/str_cat.h"
#include "base/errors.h"

namespace slicesim {
namespace {

// Every collective is priced on every one of them.
constexpr int kMaxNetworkStates = 128;

Damage DamageAt(Seconds time, const Wires& wires, std::span<const Fault> faults) {
  Damage damage;
  for (const Fault& fault : faults) {
    if (!fault.ActiveAt(time)) continue;
    std::vector<int> hit = fault.links;
    if (fault.host && fault.factor > 0)
      hit = {wires.Nic(*fault.host, Way::kOut), wires.Nic(*fault.host, Way::kIn)};
    for (const int wire : hit)
      damage.try_emplace(fault.slice * wires.per_slice() + wire, 1).first->second *= fault.factor;
  }
  return damage;
}

}  // namespace

absl::StatusOr<Epochs> EpochsOf(const Machine& machine, std::span<const Fault> faults) {
  std::set<Seconds> starts = {Seconds(0)};
  for (const Fault& fault : faults) starts.insert({fault.at, fault.until});
  starts.erase(Seconds::Infinite());
  Epochs epochs;
  std::map<Damage, int> known;
  for (const Seconds start : starts) {
    const auto [entry, is_new] =
        known.try_emplace(DamageAt(start, Wires(machine), faults), known.size());
    if (known.size() > kMaxNetworkStates) {
      return BadKey("faults",
                    absl::StrCat("the faults put the network in more states than the limit of ",
                                 kMaxNetworkStates),
                    "let faults start and end together, or list fewer");
    }
    if (is_new) epochs.networks.emplace_back(machine, entry->first);
    epochs.list.push_back({start, entry->second});
  }
  return epochs;
}

bool Afflicts(const Fault& fault, const Location& device) {
  return fault.slice == device.slice && (fault.chip == device.chip || fault.host == device.host);
}

Health HealthAt(Seconds time, const Location& device, std::span<const Fault> faults) {
  Health health;
  for (const Fault& fault : faults) {
    if (fault.ActiveAt(time) && Afflicts(fault, device))
      (fault.chip ? health.compute : health.loader) *= fault.factor;
  }
  return health.down() ? Health{0, 0} : health;
}

}  // namespace slicesim
