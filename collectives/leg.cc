#include "collectives/leg.h"

#include <algorithm>

#include "collectives/algorithms/team.h"
#include "collectives/pricing.h"
#include "collectives/traffic.h"

namespace slicesim {
namespace {

// Teams that can meet on a wire, and the other slices that hold the very same teams.
struct TeamBatch {
  struct Copy {
    int slice;
    std::vector<int> groups;  // By team: its group in the cohort.
  };

  Groups teams;  // Those of the first copy.
  std::vector<Copy> copies;
};

// Over DCN all teams are one batch. Otherwise each slice is one, and healthy slices are often
// alike.
std::vector<TeamBatch> BatchesOf(const Cohort& cohort, const Subcollective& subcollective,
                                 const Network& network) {
  const Machine& machine = network.machine();
  std::vector<Groups> teams(machine.slices());  // With devices counted within the slice.
  std::vector<std::vector<int>> groups(machine.slices());
  std::vector<DeviceId> devices(subcollective.teams[0].size());
  for (int group = 0; group < cohort.groups.size(); ++group) {
    const std::span<const DeviceId> members = cohort.groups[group];
    for (int team = 0; team < subcollective.teams.size(); ++team) {
      const int slice = subcollective.medium == Medium::kDcn
                            ? 0
                            : machine.Locate(members[subcollective.teams[team][0]]).slice;
      const DeviceId first = machine.DeviceAt(slice, 0);
      std::ranges::transform(subcollective.teams[team], devices.begin(),
                             [&](int member) { return members[member] - first; });
      teams[slice].Add(devices);
      groups[slice].push_back(group);
    }
  }
  std::vector<TeamBatch> batches;
  for (int slice = 0; slice < machine.slices(); ++slice) {
    if (groups[slice].empty()) continue;
    auto batch = std::ranges::find_if(batches, [&](const TeamBatch& other) {
      const int original = other.copies[0].slice;
      return !network.IsDamaged(slice) && !network.IsDamaged(original) &&
             teams[original] == teams[slice];
    });
    if (batch == batches.end())
      batch = batches.insert(batch, {teams[slice].Shifted(machine.DeviceAt(slice, 0))});
    batch->copies.push_back({slice, std::move(groups[slice])});
  }
  return batches;
}

Fleet FleetOf(const TeamBatch& batch, const Subcollective& subcollective, const Network& network) {
  return {network, batch.teams, EfficiencyOf(subcollective, network.machine().hardware()),
          /*scattered=*/subcollective.medium == Medium::kDcn &&
              subcollective.slices == subcollective.teams[0].size()};
}

// A batch's loads slice by slice, with teams in place of groups.
std::vector<SliceLoad> SplitBySlice(const Traffic& traffic, const Network& network, double share) {
  const int per_slice = network.wires().per_slice();
  std::vector<std::vector<int>> teams(network.machine().slices());
  std::vector<std::vector<SliceLoad::Use>> uses(teams.size());
  if (uses.size() == 1) uses[0].reserve(traffic.loads.size());
  for (int team = 0; team < traffic.ends.size(); ++team) {
    for (const auto [wire, bytes] : traffic.Of(team)) {
      const int slice = wire / per_slice;
      if (teams[slice].empty() || teams[slice].back() != team) teams[slice].push_back(team);
      uses[slice].emplace_back(static_cast<int>(teams[slice].size()) - 1, wire % per_slice,
                               bytes * share * network.seconds_per_byte()[wire]);
    }
  }
  std::vector<SliceLoad> loads;
  for (int slice = 0; slice < teams.size(); ++slice) {
    if (uses[slice].empty()) continue;
    const bool like_last = !loads.empty() && *loads.back().uses == uses[slice];
    loads.push_back(
        {slice, std::move(teams[slice]),
         like_last ? loads.back().uses
                   : std::make_shared<const std::vector<SliceLoad::Use>>(std::move(uses[slice]))});
  }
  return loads;
}

// The hops of all the pattern's routes, in the slice that has the most.
double HopsOfPattern(const Pattern& pattern, const Leg& leg, const Machine& machine) {
  std::vector<double> hops(machine.slices());
  for (int group = 0; group < leg.cohort().groups.size(); ++group) {
    for (int team = 0; team < leg.subcollective().teams.size(); ++team) {
      const std::vector<DeviceId> devices =
          TeamDevices(leg.subcollective(), team, leg.cohort().groups[group]);
      for (const Transfer& transfer : pattern.transfers) {
        const Location& from = machine.Locate(devices[transfer.from]);
        const Location& to = machine.Locate(devices[transfer.to]);
        if (from.slice == to.slice)
          hops[from.slice] += machine.torus().Distance(from.chip, to.chip);
      }
    }
  }
  return std::ranges::max(hops);
}

double MostHopsInStep(const Leg& leg, const Machine& machine) {
  if (leg.subcollective().medium == Medium::kPcie) return 0;
  double most = 0;
  for (const Phase& phase : leg.schedule()) {
    for (const Strand& strand : phase) {
      for (const Run& run : strand)
        most = std::max(most, HopsOfPattern(*run.pattern, leg, machine));
    }
  }
  return most;
}

// What one transfer of each run would cost the first team with the wires to itself. The latency
// holds on any routes, and the time per byte on x-y-z routes, which split in two at most.
Fare LeastFareOf(const Leg& leg, const Network& network) {
  const Hardware& hardware = network.machine().hardware();
  const Efficiency efficiency = EfficiencyOf(leg.subcollective(), hardware);
  const std::vector<DeviceId> devices = TeamDevices(leg.subcollective(), 0, leg.cohort().groups[0]);
  const Team team(network, devices);
  Fare least;
  for (const Phase& phase : leg.schedule()) {
    Seconds quickest = Seconds::Infinite();
    double fullest = 0;
    for (const Strand& strand : phase) {
      Seconds latency;
      double load = 0;
      for (const Run& run : strand) {
        const Transfer sample = std::ranges::max(run.pattern->transfers, {}, &Transfer::steps);
        const int hops = team.Distance(sample.from, sample.to);
        const int steps = std::min(run.steps, sample.steps);
        latency += network.IciLatency(hops) * steps;
        const double links = hops == 1 ? efficiency.neighbours : 2 * efficiency.routed;
        if (hops > 0) load += steps * run.share * sample.weight / links;
      }
      quickest = std::min(quickest, latency);
      fullest = std::max(fullest, load);
    }
    least.latency += quickest;
    least.seconds_per_byte += fullest / hardware.ici_bandwidth.value();
  }
  return least;
}

}  // namespace

Leg::Leg(const Cohort& cohort, const Subcollective& subcollective, const char* algorithm,
         Schedule schedule, LoadTally& scratch)
    : cohort_(&cohort),
      subcollective_(&subcollective),
      algorithm_(algorithm),
      schedule_(std::move(schedule)),
      scratch_(&scratch) {}

const LegPrices& Leg::PricesOn(const Network& network) {
  const auto [known, is_new] = prices_.try_emplace(&network);
  LegPrices& prices = known->second;
  if (!is_new) return prices;
  const int teams = subcollective_->teams.size();
  std::vector<int> tariffs(cohort_->groups.size() * teams);
  std::vector<int> filled(cohort_->groups.size());
  for (const TeamBatch& batch : BatchesOf(*cohort_, *subcollective_, network)) {
    const TeamTariffs priced =
        PriceSchedule(FleetOf(batch, *subcollective_, network), schedule_, *scratch_);
    for (const TeamBatch::Copy& copy : batch.copies) {
      for (size_t team = 0; team < copy.groups.size(); ++team) {
        const int group = copy.groups[team];
        tariffs[group * teams + filled[group]++] =
            static_cast<int>(prices.tariffs.size()) + priced.of_team[team];
      }
    }
    prices.tariffs.insert(prices.tariffs.end(), priced.distinct.begin(), priced.distinct.end());
  }
  for (auto first = tariffs.begin(); first != tariffs.end(); first += teams) {
    std::sort(first, first + teams);
    prices.of_group.Add({first, std::unique(first, first + teams)});
  }
  return prices;
}

Cost Leg::CostOn(const Network& network, int group, Bytes size) {
  const LegPrices& prices = PricesOn(network);
  Cost slowest;
  for (const int tariff : prices.of_group[group]) {
    slowest = SideBySide(slowest, CostOf(prices.tariffs[tariff], size * subcollective_->share));
  }
  return slowest;
}

Seconds Leg::SlowestOn(const Network& network, Bytes size) {
  Seconds slowest;
  for (const Tariff& tariff : PricesOn(network).tariffs) {
    slowest = std::max(slowest, CostOf(tariff, size * subcollective_->share).total());
  }
  return slowest;
}

Cost Leg::LeastCost(const Network& network, Bytes size) {
  if (!least_fare_) least_fare_ = LeastFareOf(*this, network);
  const double bytes = network.SpreadsTraffic() ? 0 : size.value() * subcollective_->share;
  return {least_fare_->latency, Seconds(bytes * least_fare_->seconds_per_byte)};
}

bool Leg::TooLongToRoute(const Machine& machine) {
  constexpr double kMostHops = 2e7;  // A gigabyte of loads, with their copies.
  if (too_long_to_route_) return *too_long_to_route_;
  // No schedule has more than two long routes from each device in one step.
  const auto [x, y, z] = machine.torus().shape();
  too_long_to_route_ = 2.0 * machine.devices_per_slice() * (x + y + z) > kMostHops &&
                       MostHopsInStep(*this, machine) > kMostHops;
  return *too_long_to_route_;
}

const std::vector<SliceLoad>& Leg::LoadsOn(const Network& network) {
  const auto [known, is_new] = loads_.try_emplace(&network);
  std::vector<SliceLoad>& loads = known->second;
  if (!is_new) return loads;
  for (const TeamBatch& batch : BatchesOf(*cohort_, *subcollective_, network)) {
    const Traffic traffic =
        RoutePhases(FleetOf(batch, *subcollective_, network), schedule_, *scratch_);
    for (const SliceLoad& original : SplitBySlice(traffic, network, subcollective_->share)) {
      for (const TeamBatch::Copy& copy : batch.copies) {
        SliceLoad& load = loads.emplace_back(original);
        load.slice += copy.slice - batch.copies[0].slice;
        for (int& user : load.groups) user = cohort_->numbers[copy.groups[user]];
      }
    }
  }
  return loads;
}

Seconds LaunchOverhead(const Leg& leg, bool is_first, const Hardware& hardware) {
  const proto::Calibration& fitted = hardware.calibration;
  const Subcollective& part = leg.subcollective();
  const bool permutes =
      part.collective == Collective::kPermute || part.collective == Collective::kShift;
  const double own = permutes ? fitted.permute_launch_overhead() : fitted.launch_overhead();
  return Seconds((is_first ? own : 0) + part.extra_steps * fitted.mesh_step_latency() +
                 (part.medium == Medium::kDcn ? fitted.dcn_launch_overhead() : 0));
}

std::vector<DeviceId> TeamDevices(const Subcollective& subcollective, int team,
                                  std::span<const DeviceId> group) {
  std::vector<DeviceId> devices(subcollective.teams[team].size());
  std::ranges::transform(subcollective.teams[team], devices.begin(),
                         [&](int member) { return group[member]; });
  return devices;
}

}  // namespace slicesim
