// How to run a scenario's training step in MaxText, and whether MaxText will.
#pragma once

#include <string>
#include <vector>

#include "proto/scenario.pb.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

// The code of a finding for each refusal.
inline constexpr char kMaxTextRefuses[] = "maxtext_refuses";

struct MaxTextLaunch {
  // The `key=value` arguments for that very step, the machine aside; each is one unquoted word.
  // Empty if MaxText has none for the model, the placement or a setting.
  std::vector<std::string> flags;
  // Why MaxText would stop, each reason with its remedy.
  std::vector<std::string> refusals;
};

// `machine` and `mesh` are those that `spec` was built into. Empty for other workloads.
MaxTextLaunch LaunchInMaxText(const proto::Scenario& spec, const Machine& machine,
                              const Mesh& mesh);

// The refusals alone: MaxText accepts the step if there are none. It need not have been lowered.
std::vector<std::string> MaxTextRefusals(const proto::Train& train, const Mesh& mesh);

// The flags for the mesh alone. None if MaxText lacks one of its axes, or cannot place it so.
std::vector<std::string> MaxTextMeshFlags(const proto::Mesh& spec, const Machine& machine,
                                          const Mesh& mesh);

}  // namespace slicesim
