#include "sim/engine/folding.h"

#include <algorithm>

namespace slicesim {
namespace {

std::vector<Signature> DeviceSignatures(const Machine& machine, std::span<const Fault> faults) {
  std::vector<Signature> signatures(machine.devices());

  for (const Fault& fault : faults) {
    Signature signature = fault.chip ? 1 : 2;
    for (const double figure : {fault.factor, fault.at.value(), fault.until.value()}) {
      signature = Mix(signature, std::bit_cast<Signature>(figure));
    }
    for (DeviceId device = machine.DeviceAt(fault.slice, 0);
         device < machine.DeviceAt(fault.slice + 1, 0); ++device) {
      if (Afflicts(fault, machine.Locate(device))) signatures[device] += signature;
    }
  }
  return signatures;
}

Signature TariffSignature(const Tariff& tariff) {
  Signature signature = 0;
  for (const Fare& fare : tariff) {
    signature = Mix(Mix(signature, SignatureOfNumber(fare.latency.value())),
                    SignatureOfNumber(fare.seconds_per_byte));
  }
  return signature;
}

void SignPrices(const Program& program, GroupSignatures& groups) {
  Signature count = 0;
  for (const auto [set, leg] : program.used_legs()) {
    for (const Network& network : program.epochs().networks) {
      const LegPrices& prices = leg->PricesOn(network);
      std::vector<Signature> tariffs(prices.tariffs.size());
      std::ranges::transform(prices.tariffs, tariffs.begin(), TariffSignature);
      ++count;
      for (int place = 0; place < prices.of_group.size(); ++place) {
        for (const int tariff : prices.of_group[place])
          groups[set][leg->cohort().numbers[place]] += Mix(count, tariffs[tariff]);
      }
    }
  }
}

// Groups take on the signatures of their devices, and then devices those of their groups.
void ExchangeSignatures(const std::vector<Groups>& sets, std::vector<Signature>& devices,
                        GroupSignatures& groups) {
  for (Signature& device : devices) device = Mix(device, 0);
  for (size_t set = 0; set < sets.size(); ++set) {
    for (int group = 0; group < sets[set].size(); ++group) {
      Signature members = 0;
      for (const DeviceId device : sets[set][group]) members += devices[device];
      groups[set][group] = Mix(groups[set][group], members);
    }
  }
  for (size_t set = 0; set < sets.size(); ++set) {
    for (int group = 0; group < sets[set].size(); ++group) {
      const Signature seen = Mix(set, groups[set][group]);
      for (const DeviceId device : sets[set][group]) devices[device] += seen;
    }
  }
}

Memberships Relate(const Groups& groups, const Partition& classes, const Partition& devices) {
  Memberships related;
  std::vector<std::pair<int, int>> memberships;
  std::vector<int> last_seen_in(devices.classes(), -1);
  for (int index = 0; index < classes.classes(); ++index) {
    std::vector<int> members;
    for (const DeviceId device : groups[classes.first_member[index]]) {
      const int member = devices.class_of[device];
      if (std::exchange(last_seen_in[member], index) == index) continue;
      members.push_back(member);
      memberships.emplace_back(member, index);
    }
    related.members.Add(members);
  }
  related.of_device = Groups::FromPairs(devices.classes(), memberships);
  return related;
}

Folding Classify(const Program& program, const std::vector<Signature>& devices,
                 const GroupSignatures& groups, const WireSigner* wires) {
  Folding folding{.devices = PartitionBy(devices)};
  for (size_t set = 0; set < groups.size(); ++set) {
    folding.group_classes.push_back(PartitionBy(groups[set]));
    folding.groups.push_back(
        Relate(program.device_groups()[set], folding.group_classes[set], folding.devices));
  }
  if (wires != nullptr) folding.wires = wires->Classify(groups, folding.group_classes);
  return folding;
}

}  // namespace

std::optional<Folding> Fold(const Program& program, std::span<const Fault> faults,
                            const WireUsage& usage, const Contenders& contenders,
                            int most_classes) {
  std::vector<Signature> devices = DeviceSignatures(program.machine(), faults);
  GroupSignatures groups;
  for (const Groups& set : program.device_groups()) groups.emplace_back(set.size());
  SignPrices(program, groups);
  const WireSigner wires(usage, contenders, /*keep_apart=*/false);
  // Wires are many, so they have their say only when devices and groups have settled.
  int classes = 0;
  for (bool wires_heard = false;;) {
    ExchangeSignatures(program.device_groups(), devices, groups);
    int count = PartitionBy(devices).classes();
    if (count > most_classes) return std::nullopt;
    for (const std::vector<Signature>& signatures : groups)
      count += PartitionBy(signatures).classes();
    const bool settled = std::exchange(classes, count) == count;
    if (settled && (wires_heard || contenders.empty()))
      return Classify(program, devices, groups, &wires);
    if (settled) wires.Refine(groups);
    wires_heard = settled;
  }
}

Folding KeepApart(const Program& program, const WireSigner* wires) {
  GroupSignatures groups;
  for (const Groups& set : program.device_groups()) groups.push_back(AllDifferent(set.size()));
  return Classify(program, AllDifferent(program.machine().devices()), groups, wires);
}

}  // namespace slicesim
