#include "sim/engine/folding.h"

#include <algorithm>

namespace slicesim {
namespace {

std::vector<Colour> DeviceColours(const Machine& machine, std::span<const Fault> faults,
                                  bool keep_apart) {
  std::vector<Colour> colours(machine.devices());
  for (DeviceId device = 0; device < machine.devices() && keep_apart; ++device)
    colours[device] = Mix(device, 0);
  for (const Fault& fault : faults) {
    Colour colour = fault.chip ? 1 : 2;
    for (const double figure : {fault.factor, fault.at.value(), fault.until.value()}) {
      colour = Mix(colour, std::bit_cast<Colour>(figure));
    }
    for (DeviceId device = machine.DeviceAt(fault.slice, 0);
         device < machine.DeviceAt(fault.slice + 1, 0); ++device) {
      if (Afflicts(fault, machine.Locate(device))) colours[device] += colour;
    }
  }
  return colours;
}

Colour TariffColour(const Tariff& tariff) {
  Colour colour = 0;
  for (const Fare& fare : tariff) {
    colour = Mix(Mix(colour, ColourOfNumber(fare.latency.value())),
                 ColourOfNumber(fare.seconds_per_byte));
  }
  return colour;
}

void ColourByPrices(const Program& program, GroupColours& groups) {
  Colour count = 0;
  for (const auto [set, leg] : program.used_legs()) {
    for (const Network& network : program.epochs().networks) {
      const LegPrices& prices = leg->PricesOn(network);
      std::vector<Colour> tariffs(prices.tariffs.size());
      std::ranges::transform(prices.tariffs, tariffs.begin(), TariffColour);
      ++count;
      for (int place = 0; place < prices.of_group.size(); ++place) {
        for (const int tariff : prices.of_group[place])
          groups[set][leg->cohort().numbers[place]] += Mix(count, tariffs[tariff]);
      }
    }
  }
}

// Groups take on the colours of their devices, and then devices those of their groups.
void ExchangeColours(const std::vector<Groups>& sets, std::vector<Colour>& devices,
                     GroupColours& groups) {
  for (Colour& device : devices) device = Mix(device, 0);
  for (size_t set = 0; set < sets.size(); ++set) {
    for (int group = 0; group < sets[set].size(); ++group) {
      Colour members = 0;
      for (const DeviceId device : sets[set][group]) members += devices[device];
      groups[set][group] = Mix(groups[set][group], members);
    }
  }
  for (size_t set = 0; set < sets.size(); ++set) {
    for (int group = 0; group < sets[set].size(); ++group) {
      const Colour seen = Mix(set, groups[set][group]);
      for (const DeviceId device : sets[set][group]) devices[device] += seen;
    }
  }
}

GroupClasses Relate(const Groups& groups, const Partition& classes, const Partition& devices) {
  GroupClasses related{.first_group = classes.first_member};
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

}  // namespace

Folding Fold(const Program& program, std::span<const Fault> faults, Detail detail) {
  const std::vector<Groups>& sets = program.device_groups();
  const bool keep_apart = detail != Detail::kFolded;
  std::vector<Colour> devices = DeviceColours(program.machine(), faults, keep_apart);
  GroupColours groups;
  for (const Groups& set : sets) {
    std::vector<Colour>& colours = groups.emplace_back(set.size());
    for (int group = 0; group < set.size() && keep_apart; ++group) colours[group] = Mix(group, 0);
  }
  std::optional<WireUsage> wires;
  if (detail != Detail::kLinks) {
    wires.emplace(program, keep_apart);
    ColourByPrices(program, groups);
  }

  Folding folding;
  std::vector<Partition> group_classes(sets.size());
  const auto count_classes = [&] {
    folding.devices = PartitionBy(devices);
    int classes = folding.devices.classes();
    for (size_t set = 0; set < sets.size(); ++set)
      classes += (group_classes[set] = PartitionBy(groups[set])).classes();
    return classes;
  };
  for (int before = 0, classes = count_classes(); classes > before;
       before = std::exchange(classes, count_classes())) {
    if (wires) wires->Refine(groups);
    ExchangeColours(sets, devices, groups);
  }

  for (size_t set = 0; set < sets.size(); ++set)
    folding.groups.push_back(Relate(sets[set], group_classes[set], folding.devices));
  if (wires) folding.wires = wires->Classify(groups, group_classes);
  return folding;
}

}  // namespace slicesim
