#include "sim/search/plan/candidate.h"

#include <algorithm>
#include <numeric>

namespace slicesim {

int Candidate::SequencesPerShard() const {
  int sequences = train.global_batch();
  for (const Role role : kBatchRoles) sequences /= size(role);
  return sequences;
}

proto::Mesh MeshSpecOf(const Candidate& candidate) {
  const bool one_device = candidate.ici == kNoAxes && candidate.dcn == kNoAxes;
  proto::Mesh mesh;
  for (int role = 0; role < kRoles; ++role) {
    if (candidate.size(Role(role)) == 1 && (!one_device || role != kFsdp)) continue;
    mesh.add_axes(kRoleNames[role]);
    mesh.add_ici(candidate.ici[role]);
    if (candidate.dcn != kNoAxes) mesh.add_dcn(candidate.dcn[role]);
  }
  mesh.set_allow_split_physical_axes(candidate.splits_physical_axes);
  return mesh;
}

Mesh UnplacedMeshOf(const Candidate& candidate) {
  std::vector<MeshAxis> axes;
  int devices = 1;
  for (int role = 0; role < kRoles; ++role) {
    if (candidate.size(Role(role)) == 1) continue;
    axes.push_back({kRoleNames[role], candidate.ici[role], candidate.dcn[role]});
    devices *= candidate.ici[role];
  }
  std::vector<DeviceId> order(devices);
  std::iota(order.begin(), order.end(), 0);
  return {std::move(axes), std::move(order)};
}

proto::Scenario ScenarioOf(const Candidate& candidate, proto::Scenario on_machine) {
  *on_machine.mutable_mesh() = MeshSpecOf(candidate);
  *on_machine.mutable_workload()->mutable_train() = candidate.train;
  return on_machine;
}

int ComplicationsOf(const Candidate& candidate) {
  const proto::Train& train = candidate.train;
  const std::initializer_list<bool> complications = {
      candidate.ici[kData] > 1 && candidate.size(kFsdp) > 1,
      candidate.dcn[kFsdp] > 1,
      candidate.size(kFsdpTranspose) > 1,
      candidate.size(kContext) > 1,
      candidate.size(kTensor) > 1,
      candidate.size(kExpert) > 1,
      candidate.size(kStage) > 1,
      train.has_microbatches(),
      train.pipeline_repeats() > 1,
      candidate.splits_physical_axes,
      train.context_strategy() == proto::Train::CONTEXT_STRATEGY_ULYSSES,
      train.accumulation_steps() > 1,
      train.remat() == "custom",
      !train.offload().empty() || train.remat().ends_with("offloaded"),
      train.vocab_tiles() > 1,
      train.shard_optimizer_over_data(),
      train.offload_optimizer()};
  return static_cast<int>(std::ranges::count(complications, true));
}

}  // namespace slicesim
