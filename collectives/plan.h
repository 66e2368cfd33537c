// The core's front door: one collective over given groups, for any size and any state of repair.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "collectives/algorithm_table.h"
#include "collectives/leg.h"
#include "collectives/lower_bound.h"

namespace slicesim {

// The groups of one shape, and the schedules that they might run. Schedules are built and priced
// on first use, so a further size costs only a few multiplications.
class CohortPlan {
 public:
  // `algorithm` is null for `auto`.
  CohortPlan(Collective collective, const Algorithm* algorithm, Cohort cohort,
             const Machine& machine, LoadTally& scratch);
  CohortPlan(const CohortPlan&) = delete;

  const Cohort& cohort() const { return cohort_; }
  const LowerBound& bound() const { return bound_; }
  bool CrossesDcn() const;

  // For each subcollective, the schedule under which the slowest group is fastest. A subcollective
  // to which the algorithm that was asked for does not apply gets what `auto` would choose.
  std::vector<Leg*> Choose(const Network& network, Bytes size);

 private:
  Leg* ChooseFor(const Subcollective& subcollective, const Network& network, Bytes size);
  // Null if the algorithm does not apply.
  Leg* LegOf(const Subcollective& subcollective, const Algorithm* algorithm,
             const Network& network);
  std::vector<DeviceId> ModelTeam(const Subcollective& subcollective, const Network& network,
                                  bool damaged) const;

  const Algorithm* algorithm_;
  Cohort cohort_;
  std::vector<Subcollective> subcollectives_;
  LowerBound bound_;
  LoadTally* scratch_;
  // The network is null where the schedule does not depend on it.
  std::map<std::tuple<const Subcollective*, const Algorithm*, const Network*>, std::unique_ptr<Leg>>
      legs_;
};

// Groups of different shapes are priced apart. Where they meet on a wire, the engine shares it.
class Plan {
 public:
  // `groups` are of devices. The machine and the scratch space, which has a total for each of the
  // machine's wires, must outlive the plan.
  Plan(Collective collective, const Algorithm* algorithm, const Groups& groups,
       const Machine& machine, LoadTally& scratch);

  std::deque<CohortPlan>& cohorts() { return cohorts_; }

  // Which cohort a group is in, and its place there.
  struct Seat {
    int cohort;
    int place;
  };
  const Seat& SeatOf(int group) const { return seats_[group]; }

  // Of the slowest group, with nothing else on the wires.
  Seconds TimeAlone(const Network& network, Bytes size);
  Seconds LowerBoundFor(Bytes size) const;
  bool CrossesDcn() const;

 private:
  std::deque<CohortPlan> cohorts_;
  std::vector<Seat> seats_;
};

// Paid before a leg: the collective's own launch if it is the first, and the hosts' if it is over
// DCN.
Seconds LaunchOverhead(const Leg& leg, bool is_first, const Hardware& hardware);

}  // namespace slicesim
