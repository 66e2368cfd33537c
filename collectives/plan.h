// The core's front door: one collective over given groups, for any size and any state of repair.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "collectives/algorithm_table.h"
#include "collectives/leg.h"
#include "collectives/lower_bound.h"
#include "collectives/rehearsal.h"

namespace slicesim {

// The groups of one shape, and the schedules that they might run. Schedules are built and priced
// on first use, so a further size costs only a few multiplications.
class CohortPlan {
 public:
  CohortPlan(Collective collective, Cohort cohort, const Machine& machine, LoadTally& scratch);
  CohortPlan(const CohortPlan&) = delete;

  const Cohort& cohort() const { return cohort_; }
  const LowerBound& bound() const { return bound_; }
  bool CrossesDcn() const;

  // A leg for each subcollective. Where `algorithm` is null or does not apply, the one under which
  // the slowest group is fastest. Refuses what would take too long to work out.
  absl::StatusOr<std::vector<Leg*>> Choose(const Algorithm* algorithm, const Network& network,
                                           Bytes size);

 private:
  // Or a leg that might be, and is too long to route.
  Leg* Fastest(const Subcollective& subcollective, const Network& network, Bytes size);
  // Null if the algorithm does not apply.
  Leg* LegOf(const Subcollective& subcollective, const Algorithm* algorithm,
             const Network& network);
  std::vector<DeviceId> ModelTeam(const Subcollective& subcollective, const Network& network,
                                  bool damaged) const;

  Cohort cohort_;
  std::vector<Subcollective> subcollectives_;
  LowerBound bound_;
  int axes_;  // The physical axes along which a group lies.
  LoadTally* scratch_;
  // The network is null where the schedule does not depend on it.
  std::map<std::tuple<const Subcollective*, const Algorithm*, const Network*>, std::unique_ptr<Leg>>
      legs_;
};

// Groups of different shapes are priced apart. Where they meet on a wire, the engine shares it.
class Plan {
 public:
  // `algorithm` is null for `auto`.
  // `groups` are of devices. The machine and the scratch space, which has a total for each of the
  // machine's wires, must outlive the plan.
  Plan(Collective collective, const Algorithm* algorithm, const Groups& groups,
       const Machine& machine, LoadTally& scratch);

  // Which cohort a group is in, and its place there.
  struct Seat {
    int cohort;
    int place;
  };
  const Seat& SeatOf(int group) const { return seats_[group]; }

  // The legs to run. For `auto`, each cohort takes what is fastest for it alone; if groups then
  // hinder each other, that choice is rehearsed against each algorithm for all of them.
  absl::StatusOr<LegsByCohort> Choose(const Network& network, Bytes size);

  // Of the slowest group, with nothing else on the wires. Infinite if Choose refuses.
  Seconds TimeAlone(const Network& network, Bytes size);
  Seconds LowerBoundFor(Bytes size) const;
  bool CrossesDcn() const;

 private:
  absl::StatusOr<LegsByCohort> ChooseApart(const Algorithm* algorithm, const Network& network,
                                           Bytes size);
  bool GroupsHinderEachOther(const LegsByCohort& legs, const Network& network);

  const Algorithm* algorithm_;
  bool has_choice_;
  std::deque<CohortPlan> cohorts_;
  std::vector<Seat> seats_;
  std::map<std::pair<const Network*, LegsByCohort>, bool> meet_;  // What LegsMeet said.
};

}  // namespace slicesim
