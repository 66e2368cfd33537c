#include "sim/search/plan/no_launch.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/yaml/proto_writer.h"
#include "sim/maxtext/maxtext_flags.h"
#include "topology/mesh_builder.h"

namespace slicesim {
namespace {

// Its model and batch, with every other setting at its default.
proto::Train WithoutSettings(const proto::Train& train) {
  proto::Train bare;
  bare.set_model(train.model());
  if (train.has_dimensions()) *bare.mutable_dimensions() = train.dimensions();
  if (train.has_parameters()) bare.set_parameters(train.parameters());
  bare.set_sequence_length(train.sequence_length());
  bare.set_global_batch(train.global_batch());
  return bare;
}

}  // namespace

// The settings are put back one by one, and those that take the flags away are named.
std::string WhyNoLaunch(const proto::Scenario& spec) {
  const Machine machine = BuildMachine(spec.slice(), spec.hardware()).value();
  const Mesh mesh = BuildMesh(spec.mesh(), machine).value();
  if (MaxTextMeshFlags(spec.mesh(), machine, mesh).empty() && mesh.ranks() > 1)
    return "MaxText has no flags for this mesh, so there is no command for it.";
  const auto has_flags = [&](const proto::Train& train) {
    proto::Scenario trial = spec;
    *trial.mutable_workload()->mutable_train() = train;
    return !LaunchInMaxText(trial, machine, mesh).flags.empty();
  };
  const proto::Train& train = spec.workload().train();
  proto::Train accepted = WithoutSettings(train);
  if (!has_flags(accepted))
    return "MaxText has no flags for this model, so it needs another trainer.";
  std::vector<std::string> culprits;
  const YamlNode settings = ToYamlTree(train);
  for (const YamlNode& setting : settings.children) {
    proto::Train trial = accepted;
    proto::Train source = train;
    proto::Train::GetReflection()->SwapFields(
        &trial, &source, {proto::Train::descriptor()->FindFieldByName(setting.key)});
    if (has_flags(trial)) {
      accepted = std::move(trial);
    } else {
      culprits.push_back(absl::StrCat("workload.train.", setting.key, "=", ToFlowYaml(setting)));
    }
  }
  return absl::StrCat("MaxText has no flags for ", absl::StrJoin(culprits, " or "),
                      " in this step: leave ", culprits.size() == 1 ? "it" : "them",
                      " out to get a command, or use another trainer.");
}

}  // namespace slicesim
