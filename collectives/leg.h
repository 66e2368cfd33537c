// One subcollective of a collective under one schedule, for all the groups that run it in step.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "collectives/schedule.h"
#include "collectives/subcollectives.h"
#include "collectives/tariff.h"
#include "topology/network.h"

namespace slicesim {

// Groups of one shape. They run the same schedules, as the devices of one compiled program do.
struct Cohort {
  std::vector<int> numbers;  // Of its groups, among all groups of the collective.
  Groups groups;             // Of devices.
};

struct LegPrices {
  std::vector<Tariff> tariffs;  // For a buffer of the subcollective's size.
  Groups of_group;              // By group of the cohort: the tariffs of its teams.
};

// How long each group keeps each wire of a slice busy, per byte of the collective's buffer.
struct SliceLoad {
  struct Use {
    int user;  // An index into `groups`.
    int wire;  // Within the slice.
    double seconds_per_byte;

    bool operator==(const Use&) const = default;
  };

  int slice;
  std::vector<int> groups;                       // Numbers among all groups of the collective.
  std::shared_ptr<const std::vector<Use>> uses;  // Slices that are loaded alike share it.
};

// Prices and loads are worked out on first use, and once for all slices that are alike.
class Leg {
 public:
  // The cohort, the subcollective and the scratch space must outlive it.
  Leg(const Cohort& cohort, const Subcollective& subcollective, const char* algorithm,
      Schedule schedule, LoadTally& scratch);

  const Cohort& cohort() const { return *cohort_; }
  const Subcollective& subcollective() const { return *subcollective_; }
  const char* algorithm() const { return algorithm_; }
  const Schedule& schedule() const { return schedule_; }

  const LegPrices& PricesOn(const Network& network);
  // For the cohort's `group`-th group, which waits for its slowest team.
  Cost CostOn(const Network& network, int group, Bytes size);
  Seconds SlowestOn(const Network& network, Bytes size);
  // For an algorithm over ICI: floors under the slowest group's latency and under its transfer,
  // from one transfer of each run. They are much quicker to find than the price.
  Cost LeastCost(const Network& network, Bytes size);

  // Whether the routes of one step have more hops, all told, than memory can hold. The leg must
  // then not be priced.
  bool TooLongToRoute(const Machine& machine);

  const std::vector<SliceLoad>& LoadsOn(const Network& network);

 private:
  const Cohort* cohort_;
  const Subcollective* subcollective_;
  const char* algorithm_;
  Schedule schedule_;
  LoadTally* scratch_;
  std::map<const Network*, LegPrices> prices_;
  std::map<const Network*, std::vector<SliceLoad>> loads_;
  std::optional<Fare> least_fare_;
  std::optional<bool> too_long_to_route_;
};

// Paid before a leg: the collective's own launch if it is the first, the hosts' if it is over DCN,
// and its extra steps.
Seconds LaunchOverhead(const Leg& leg, bool is_first, const Hardware& hardware);

// The devices of a subcollective's `team`-th team within `group`.
std::vector<DeviceId> TeamDevices(const Subcollective& subcollective, int team,
                                  std::span<const DeviceId> group);

}  // namespace slicesim
