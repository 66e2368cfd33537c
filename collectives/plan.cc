#include "collectives/plan.h"

#include <algorithm>
#include <functional>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "collectives/algorithms/direct.h"
#include "collectives/floors.h"

namespace slicesim {
namespace {

constexpr double kClearlyLess = 1 - 1e-9;

// The number of physical axes along which the devices' chips differ.
int AxesCrossed(const Machine& machine, std::span<const DeviceId> devices) {
  const auto at = [&](DeviceId device) {
    return machine.torus().CoordinatesOf(machine.Locate(device).chip);
  };
  int axes = 0;
  for (int axis = 0; axis < kAxes; ++axis) {
    const auto elsewhere = [&](DeviceId device) {
      return at(device)[axis] != at(devices[0])[axis];
    };
    if (std::ranges::any_of(devices, elsewhere)) ++axes;
  }
  return axes;
}

absl::Status RoutesTooLong(const Leg& leg, const Machine& machine) {
  const Collective collective = leg.subcollective().collective;
  const bool scatters = collective == Collective::kBroadcast || collective == Collective::kScatter;
  const char* other_fix = IsDirect(collective) ? ", or send to nearer ranks"
                          : scatters           ? ", or smaller groups"
                                               : ", or name algorithm: torus";
  return BadInput(absl::StrCat("the routes of ", NameOf(collective), " (", leg.algorithm(),
                               ") are too long to work out on ", machine.torus().ShapeText()),
                  absl::StrCat("use a slice with shorter axes", other_fix));
}

// If the groups cost each other nothing.
Seconds TimeApart(const LegsByCohort& legs, const Network& network, Bytes size) {
  Seconds slowest;
  for (const std::vector<Leg*>& of_cohort : legs) {
    Seconds time;
    for (Leg* leg : of_cohort) {
      time += LaunchOverhead(*leg, leg == of_cohort[0], network.machine().hardware());
      time += leg->SlowestOn(network, size);
    }
    slowest = std::max(slowest, time);
  }
  return slowest;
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

// Whether no sender's host is also a receiver's.
bool IsOneWay(const Groups& pairs, const Machine& machine) {
  const auto host_of = [&](DeviceId device) {
    return machine.Locate(device).slice * machine.hosts_per_slice() + machine.Locate(device).host;
  };
  std::vector<bool> sends(machine.hosts());
  for (int pair = 0; pair < pairs.size(); ++pair) sends[host_of(pairs[pair][0])] = true;
  for (int pair = 0; pair < pairs.size(); ++pair) {
    if (sends[host_of(pairs[pair][1])]) return false;
  }
  return true;
}

// How many more steps it takes to visit a team's chips one by one than axis by axis, on a slice
// without wraparound. Measured latencies there grow with the chips, and not with the diameter.
int ExtraSteps(std::span<const DeviceId> team, const Machine& machine) {
  const Torus& torus = machine.torus();
  if (torus.wraps(0) || torus.wraps(1) || torus.wraps(2)) return 0;
  const auto distinct = [&](auto key_of_chip) {
    absl::flat_hash_set<int> keys;
    for (const DeviceId device : team) keys.insert(key_of_chip(machine.Locate(device).chip));
    return static_cast<int>(keys.size());
  };
  int steps = distinct(std::identity()) - 1;
  for (int axis = 0; axis < kAxes; ++axis)
    steps -= distinct([&](int chip) { return torus.CoordinatesOf(chip)[axis]; }) - 1;
  return std::max(steps, 0);
}

}  // namespace

CohortPlan::CohortPlan(Collective collective, Cohort cohort, const Machine& machine,
                       LoadTally& scratch)
    : cohort_(std::move(cohort)),
      subcollectives_(SubcollectivesOf(collective, machine, cohort_.groups[0])),
      bound_(BoundOf(collective, machine, cohort_.groups)),
      axes_(AxesCrossed(machine, cohort_.groups[0])),
      scratch_(&scratch) {
  for (Subcollective& part : subcollectives_) {
    if (part.medium == Medium::kDcn && collective == Collective::kPermute)
      part.one_way = IsOneWay(cohort_.groups, machine);
    if (part.medium == Medium::kIci && !IsDirect(collective))
      part.extra_steps = ExtraSteps(TeamDevices(part, 0, cohort_.groups[0]), machine);
  }
}

bool CohortPlan::CrossesDcn() const {
  return std::ranges::count(subcollectives_, Medium::kDcn, &Subcollective::medium) > 0;
}

absl::StatusOr<std::vector<Leg*>> CohortPlan::Choose(const Algorithm* algorithm,
                                                     const Network& network, Bytes size) {
  std::vector<Leg*> legs;
  legs.reserve(subcollectives_.size());
  for (const Subcollective& subcollective : subcollectives_) {
    if (algorithm != nullptr && algorithm->check != nullptr)
      RETURN_IF_ERROR(algorithm->check(
          Team(network, ModelTeam(subcollective, network, network.has_dead_links()))));
    const bool no_choice = algorithm != nullptr || IsDirect(subcollective.collective);
    Leg* leg = no_choice ? LegOf(subcollective, algorithm, network) : nullptr;
    if (leg == nullptr) leg = Fastest(subcollective, network, size);
    if (leg->TooLongToRoute(network.machine())) return RoutesTooLong(*leg, network.machine());
    legs.push_back(leg);
  }
  return legs;
}

Leg* CohortPlan::Fastest(const Subcollective& subcollective, const Network& network, Bytes size) {
  Leg* best = nullptr;
  Seconds to_beat = Seconds::Infinite();
  for (const Algorithm& algorithm : Algorithms()) {
    if (!algorithm.tried_by_auto) continue;
    const Cost floor = FloorOfAlgorithm(algorithm, subcollective, axes_, network, size);
    if (floor.total() >= to_beat) continue;
    Leg* leg = LegOf(subcollective, &algorithm, network);
    if (leg == nullptr) continue;
    const Cost least =
        subcollective.medium == Medium::kIci ? leg->LeastCost(network, size) : Cost();
    if (std::max(floor.transfer, least.transfer) + least.latency >= to_beat) continue;
    // Routing round dead links is slow, so there too it pays to look closer first.
    const bool too_long = leg->TooLongToRoute(network.machine());
    if ((too_long || network.has_dead_links()) && best != nullptr &&
        FloorOfTraffic(*leg, network, size) + least.latency >= to_beat)
      continue;
    if (too_long) return leg;
    const Seconds time = leg->SlowestOn(network, size);
    if (best == nullptr || time < to_beat)
      std::tie(best, to_beat) = std::pair(leg, time * kClearlyLess);
  }
  return best;
}

Leg* CohortPlan::LegOf(const Subcollective& subcollective, const Algorithm* algorithm,
                       const Network& network) {
  const bool adapts =
      algorithm != nullptr && algorithm->adapts_to_damage && network.has_dead_links();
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
           const Machine& machine, LoadTally& scratch)
    : algorithm_(algorithm), has_choice_(algorithm == nullptr && !IsDirect(collective)) {
  std::vector<Cohort> cohorts;
  absl::flat_hash_map<std::vector<int>, int> by_shape;
  seats_.reserve(groups.size());
  for (int group = 0, number = 0; group < groups.size(); ++group) {
    // Most groups are the one before, moved, and that is much quicker to see than their shape.
    const bool moved = group > 0 && IsMovedCopy(machine, groups[group - 1], groups[group]);
    if (!moved && groups.size() > 1) {
      number = by_shape.try_emplace(ShapeKey(collective, machine, groups[group]), cohorts.size())
                   .first->second;
    }
    Cohort& cohort = number == cohorts.size() ? cohorts.emplace_back() : cohorts[number];
    seats_.push_back({number, cohort.groups.size()});
    cohort.numbers.push_back(group);
    cohort.groups.Add(groups[group]);
  }
  for (Cohort& cohort : cohorts)
    cohorts_.emplace_back(collective, std::move(cohort), machine, scratch);
}

absl::StatusOr<LegsByCohort> Plan::ChooseApart(const Algorithm* algorithm, const Network& network,
                                               Bytes size) {
  LegsByCohort legs;
  legs.reserve(cohorts_.size());
  for (CohortPlan& cohort : cohorts_) {
    ASSIGN_OR_RETURN(legs.emplace_back(), cohort.Choose(algorithm, network, size));
  }
  return legs;
}

bool Plan::GroupsHinderEachOther(const LegsByCohort& legs, const Network& network) {
  if (seats_.size() < 2 || (legs.size() == 1 && legs[0].size() < 2)) return false;
  // Groups of one shape run their legs at the same times, unless damage holds some of them back.
  if (legs.size() == 1) return network.is_damaged();
  const auto [known, is_new] = meet_.try_emplace({&network, legs});
  if (is_new) known->second = LegsMeet(legs, network);
  return known->second;
}

absl::StatusOr<LegsByCohort> Plan::Choose(const Network& network, Bytes size) {
  ASSIGN_OR_RETURN(LegsByCohort best, ChooseApart(algorithm_, network, size));
  if (!has_choice_ || !GroupsHinderEachOther(best, network)) return best;
  const int groups = static_cast<int>(seats_.size());
  Seconds to_beat = Rehearse(best, groups, network, size) * kClearlyLess;
  if (to_beat <= TimeApart(best, network, size) && !network.is_damaged()) return best;
  for (const Algorithm& algorithm : Algorithms()) {
    if (!algorithm.tried_by_auto || algorithm.only_for_damage) continue;
    absl::StatusOr<LegsByCohort> legs = ChooseApart(&algorithm, network, size);
    if (!legs.ok() || *legs == best) continue;
    const Seconds time = Rehearse(*legs, groups, network, size);
    if (time < to_beat) std::tie(best, to_beat) = std::pair(*std::move(legs), time * kClearlyLess);
  }
  return best;
}

Seconds Plan::TimeAlone(const Network& network, Bytes size) {
  const absl::StatusOr<LegsByCohort> legs = Choose(network, size);
  if (!legs.ok()) return Seconds::Infinite();
  return GroupsHinderEachOther(*legs, network)
             ? Rehearse(*legs, static_cast<int>(seats_.size()), network, size)
             : TimeApart(*legs, network, size);
}

Seconds Plan::LowerBoundFor(Bytes size) const {
  Seconds bound;
  for (const CohortPlan& cohort : cohorts_) bound = std::max(bound, cohort.bound().For(size));
  return bound;
}

bool Plan::CrossesDcn() const { return std::ranges::any_of(cohorts_, &CohortPlan::CrossesDcn); }

}  // namespace slicesim
