// How a collective across slices falls into parts over ICI and over DCN.
#pragma once

#include <span>
#include <vector>

#include "collectives/collective.h"
#include "topology/groups.h"
#include "topology/network.h"

namespace slicesim {

enum class Medium { kIci, kDcn, kPcie };

// "ici".
const char* NameOf(Medium medium);

// A collective that teams within a group run side by side.
struct Subcollective {
  Collective collective;
  Medium medium;
  Groups teams;      // Of the group's members; all of one size.
  double share = 1;  // A team's buffer over the group's.
  int slices = 1;    // That exchange data with each other.
  // The group's shards that make up shard i of a team. If empty, that of the team's i-th member.
  Groups shards;
  bool one_way = false;  // For a permute over DCN: no host both sends and receives.
  int extra_steps = 0;   // That each cost the fitted `mesh_step_latency`.
};

// If the group has the same shape in each of its slices, an all-reduce reduce-scatters within each
// slice, exchanges the shards over DCN and all-gathers again, and the other collectives do their
// part of that. Any other group is one team. A group that moves nothing has no subcollective.
std::vector<Subcollective> SubcollectivesOf(Collective collective, const Machine& machine,
                                            std::span<const DeviceId> group);

// Groups with equal keys have the same subcollectives, and one schedule suits them all.
std::vector<int> ShapeKey(Collective collective, const Machine& machine,
                          std::span<const DeviceId> group);

// Whether all of `a` moves by one offset, within and across slices, to give `b`. Their keys are
// then equal.
bool IsMovedCopy(const Machine& machine, std::span<const DeviceId> a, std::span<const DeviceId> b);

// From the fitted constants.
Efficiency EfficiencyOf(const Subcollective& subcollective, const Hardware& hardware);

}  // namespace slicesim
