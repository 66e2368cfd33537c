#include "collectives/rehearsal.h"

#include <map>

#include "collectives/wire_sharing.h"

namespace slicesim {
namespace {

// What one leg puts on the wires of the whole machine.
struct RehearsedLeg {
  std::vector<WireLoads> by_group;
  WireKinds kinds;
};

RehearsedLeg LoadsByGroup(Leg& leg, int groups, const Network& network) {
  RehearsedLeg loads{std::vector<WireLoads>(groups)};
  for (const SliceLoad& load : leg.LoadsOn(network)) {
    const int first_wire = load.slice * network.wires().per_slice();
    for (const auto [user, wire, seconds_per_byte] : *load.uses) {
      loads.by_group[load.groups[user]].push_back({first_wire + wire, seconds_per_byte});
      loads.kinds[static_cast<int>(network.wires().KindOf(wire))] = true;
    }
  }
  return loads;
}

}  // namespace

bool LegsMeet(const LegsByCohort& legs, const Network& network) {
  std::vector<const Cohort*> user_of_wire(network.wires().total());
  for (const std::vector<Leg*>& of_cohort : legs) {
    for (Leg* leg : of_cohort) {
      for (const SliceLoad& load : leg->LoadsOn(network)) {
        for (const SliceLoad::Use& use : *load.uses) {
          const Cohort*& user = user_of_wire[load.slice * network.wires().per_slice() + use.wire];
          if (user != nullptr && user != &leg->cohort()) return true;
          user = &leg->cohort();
        }
      }
    }
  }
  return false;
}

Seconds Rehearse(const LegsByCohort& legs, int groups, const Network& network, Bytes size) {
  struct Progress {
    std::span<Leg* const> legs;
    int place = 0;  // In its cohort.
    size_t legs_begun = 0;
  };
  std::vector<Progress> progress(groups);
  std::map<const Leg*, RehearsedLeg> loads;
  std::vector<int> ready;
  for (const std::vector<Leg*>& of_cohort : legs) {
    if (of_cohort.empty()) continue;
    for (Leg* leg : of_cohort) loads[leg] = LoadsByGroup(*leg, groups, network);
    const std::vector<int>& numbers = of_cohort[0]->cohort().numbers;
    for (int place = 0; place < numbers.size(); ++place)
      progress[numbers[place]] = {of_cohort, place};
    ready.insert(ready.end(), numbers.begin(), numbers.end());
  }
  WireSharing sharing(network.wires().total());
  Seconds now;
  for (size_t running = ready.size(); running > 0;) {
    for (const int group : std::exchange(ready, {})) {
      auto& [its_legs, place, begun] = progress[group];
      if (begun == its_legs.size()) {
        --running;
        continue;
      }
      Leg* leg = its_legs[begun++];
      Cost cost = leg->CostOn(network, place, size);
      if (cost.latency == Seconds::Infinite()) return cost.latency;
      cost.latency += LaunchOverhead(*leg, begun == 1, network.machine().hardware());
      const int stream = sharing.AddStream({leg, loads[leg].by_group[group], loads[leg].kinds});
      sharing.Start({.id = group, .stream = stream, .size = size, .cost = cost}, now);
    }
    if (running > 0) now = sharing.Advance(now, Seconds::Infinite(), ready);
  }
  return now;
}

}  // namespace slicesim
