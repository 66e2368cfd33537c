#include "collectives/plan.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "collectives/algorithms/direct.h"

namespace slicesim {
namespace {

// Whatever its schedule, a chip takes in the shards of all other chips, once to reduce and once to
// gather, over the links that the algorithm can use.
Seconds QuickestConceivable(const Algorithm& algorithm, const Subcollective& subcollective,
                            const Machine& machine, Bytes size) {
  if (subcollective.medium != Medium::kIci || subcollective.collective == Collective::kScatter)
    return Seconds(0);
  const double members = subcollective.teams[0].size();
  const int per_chip = machine.devices_per_chip();
  const int passes = subcollective.collective == Collective::kAllReduce ? 2 : 1;
  const Hardware& hardware = machine.hardware();
  return size * subcollective.share * passes * (members - per_chip) / members /
         (hardware.ici_bandwidth * hardware.calibration.link_efficiency() * per_chip *
          algorithm.inbound_links);
}

bool AnyLinkDown(const Network& network) {
  for (int slice = 0; slice < network.machine().slices(); ++slice) {
    if (network.RouterOf(slice).has_dead_links()) return true;
  }
  return false;
}

// How many ends of dead links are at the devices' chips.
int DeadLinkEnds(const Network& network, std::span<const DeviceId> devices) {
  int ends = 0;
  for (const DeviceId device : devices) {
    const Location& at = network.machine().Locate(device);
    for (int direction = 0; direction < kDirections; ++direction) {
      if (network.RouterOf(at.slice).IsDown(network.machine().torus().Link(at.chip, direction)))
        ++ends;
    }
  }
  return ends;
}

}  // namespace

CohortPlan::CohortPlan(Collective collective, const Algorithm* algorithm, Cohort cohort,
                       const Machine& machine, LoadTally& scratch)
    : algorithm_(algorithm),
      cohort_(std::move(cohort)),
      subcollectives_(SubcollectivesOf(collective, machine, cohort_.groups[0])),
      bound_(BoundOf(collective, machine, cohort_.groups)),
      scratch_(&scratch) {}

bool CohortPlan::CrossesDcn() const {
  return std::ranges::count(subcollectives_, Medium::kDcn, &Subcollective::medium) > 0;
}

std::vector<Leg*> CohortPlan::Choose(const Network& network, Bytes size) {
  std::vector<Leg*> legs;
  legs.reserve(subcollectives_.size());
  for (const Subcollective& subcollective : subcollectives_)
    legs.push_back(ChooseFor(subcollective, network, size));
  return legs;
}

Leg* CohortPlan::ChooseFor(const Subcollective& subcollective, const Network& network, Bytes size) {
  if (IsDirect(subcollective.collective)) return LegOf(subcollective, nullptr, network);
  if (Leg* asked = algorithm_ == nullptr ? nullptr : LegOf(subcollective, algorithm_, network))
    return asked;
  constexpr double kClearlyLess = 1 - 1e-9;
  Leg* best = nullptr;
  Seconds to_beat = Seconds::Infinite();
  for (const Algorithm& algorithm : Algorithms()) {
    const Seconds transfer = QuickestConceivable(algorithm, subcollective, network.machine(), size);
    if (!algorithm.tried_by_auto || transfer >= to_beat) continue;
    Leg* leg = LegOf(subcollective, &algorithm, network);
    if (leg == nullptr) continue;
    if (subcollective.medium == Medium::kIci && transfer + leg->LeastLatency(network) >= to_beat)
      continue;
    const Seconds time = leg->SlowestOn(network, size);
    if (best == nullptr || time < to_beat)
      std::tie(best, to_beat) = std::pair(leg, time * kClearlyLess);
  }
  return best;
}

Leg* CohortPlan::LegOf(const Subcollective& subcollective, const Algorithm* algorithm,
                       const Network& network) {
  const bool adapts = algorithm != nullptr && algorithm->adapts_to_damage && AnyLinkDown(network);
  if (algorithm != nullptr && algorithm->only_for_damage && !adapts) return nullptr;
  const auto [known, is_new] =
      legs_.try_emplace({&subcollective, algorithm, adapts ? &network : nullptr});
  if (!is_new) return known->second.get();
  const std::vector<DeviceId> team = ModelTeam(subcollective, network, adapts);
  std::optional<Schedule> schedule =
      algorithm == nullptr
          ? DirectSchedule(subcollective.collective, static_cast<int>(team.size()))
          : BuildSchedule(*algorithm, subcollective.collective, Team(network, team));
  if (!schedule) return nullptr;
  known->second = std::make_unique<Leg>(cohort_, subcollective,
                                        algorithm == nullptr ? "direct" : algorithm->name,
                                        *std::move(schedule), *scratch_);
  return known->second.get();
}

// The team for which the schedule is made: the first, or the one with the most dead links.
std::vector<DeviceId> CohortPlan::ModelTeam(const Subcollective& subcollective,
                                            const Network& network, bool damaged) const {
  std::vector<DeviceId> model = TeamDevices(subcollective, 0, cohort_.groups[0]);
  int most = 0;
  for (int group = 0; group < cohort_.groups.size() && damaged; ++group) {
    for (int team = 0; team < subcollective.teams.size(); ++team) {
      std::vector<DeviceId> devices = TeamDevices(subcollective, team, cohort_.groups[group]);
      const int ends = DeadLinkEnds(network, devices);
      if (ends > most) std::tie(most, model) = std::pair(ends, std::move(devices));
    }
  }
  return model;
}

Plan::Plan(Collective collective, const Algorithm* algorithm, const Groups& groups,
           const Machine& machine, LoadTally& scratch) {
  std::vector<Cohort> cohorts;
  absl::flat_hash_map<std::vector<int>, int> by_shape;
  seats_.reserve(groups.size());
  for (int group = 0; group < groups.size(); ++group) {
    std::vector<int> shape =
        groups.size() == 1 ? std::vector<int>() : ShapeKey(collective, machine, groups[group]);
    const int number = by_shape.try_emplace(std::move(shape), cohorts.size()).first->second;
    Cohort& cohort = number == cohorts.size() ? cohorts.emplace_back() : cohorts[number];
    seats_.push_back({number, cohort.groups.size()});
    cohort.numbers.push_back(group);
    cohort.groups.Add(groups[group]);
  }
  for (Cohort& cohort : cohorts)
    cohorts_.emplace_back(collective, algorithm, std::move(cohort), machine, scratch);
}

Seconds Plan::TimeAlone(const Network& network, Bytes size) {
  Seconds slowest;
  for (CohortPlan& cohort : cohorts_) {
    const std::vector<Leg*> legs = cohort.Choose(network, size);
    Seconds time;
    for (Leg* leg : legs) {
      time += LaunchOverhead(*leg, leg == legs[0], network.machine().hardware());
      time += leg->SlowestOn(network, size);
    }
    slowest = std::max(slowest, time);
  }
  return slowest;
}

Seconds Plan::LowerBoundFor(Bytes size) const {
  Seconds bound;
  for (const CohortPlan& cohort : cohorts_) bound = std::max(bound, cohort.bound().For(size));
  return bound;
}

bool Plan::CrossesDcn() const { return std::ranges::any_of(cohorts_, &CohortPlan::CrossesDcn); }

Seconds LaunchOverhead(const Leg& leg, bool is_first, const Hardware& hardware) {
  const proto::Calibration& fitted = hardware.calibration;
  return Seconds((is_first ? fitted.launch_overhead() : 0) +
                 (leg.subcollective().medium == Medium::kDcn ? fitted.dcn_launch_overhead() : 0));
}

}  // namespace slicesim
