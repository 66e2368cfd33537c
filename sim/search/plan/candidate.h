// One way to run the training step on a given machine.
#pragma once

#include <array>

#include "proto/scenario.pb.h"
#include "sim/workload/train/parallelism.h"

namespace slicesim {

// By role: the size of its mesh axis.
using AxisSizes = std::array<int, kRoles>;

inline constexpr AxisSizes kNoAxes = {1, 1, 1, 1, 1, 1, 1};

struct Candidate {
  AxisSizes ici = kNoAxes;
  AxisSizes dcn = kNoAxes;
  bool splits_physical_axes = false;
  proto::Train train;

  int size(Role role) const { return ici[role] * dcn[role]; }
  // The sequences of an optimizer step at one position on the batch axes.
  int SequencesPerShard() const;
};

// Its axes are in MaxText's order, and none has size 1 unless there is no other.
proto::Mesh MeshSpecOf(const Candidate& candidate);

// The same mesh with its devices in no particular order, for what does not depend on placement.
Mesh UnplacedMeshOf(const Candidate& candidate);

// `on_machine` with the candidate's mesh and step.
proto::Scenario ScenarioOf(const Candidate& candidate, proto::Scenario on_machine);

// How much there is to set up, tune and debug beyond FSDP in a slice and replicas across slices.
int ComplicationsOf(const Candidate& candidate);

}  // namespace slicesim
