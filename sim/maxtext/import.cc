#include "sim/maxtext/import.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/errors.h"
#include "base/yaml/proto_writer.h"
#include "sim/maxtext/loader.h"
#include "sim/maxtext/mesh_import.h"
#include "sim/maxtext/step_import.h"
#include "sim/maxtext/tuning.h"
#include "sim/maxtext/unmodelled.h"
#include "sim/scenario/scenario.h"
#include "sim/scenario/scenario_file.h"

namespace slicesim {
namespace {

// An error that blames a key of the scenario, for someone who has only seen MaxText's keys.
absl::Status InMaxTextTerms(const std::string& path, const absl::Status& status) {
  if (BlamedKey(status).empty()) return status;
  return AtPlace(path, {status.code(),
                        absl::StrReplaceAll(
                            status.message(),
                            {{"mesh.allow_split_physical_axes", "allow_split_physical_axes"},
                             {"mesh.ici", "ici_*_parallelism"},
                             {"mesh.dcn", "dcn_*_parallelism"},
                             {"slice.node_count", "num_slices"},
                             {"node_count", "num_slices"},
                             {"microbatches is", "num_pipeline_microbatches is"},
                             {"attention_span", "sliding_window_size or chunk_attn_window_size"},
                             {"accumulation_steps", "gradient_accumulation_steps"},
                             {"per_device_batch", "per_device_batch_size"}})});
}

bool Sets(std::span<const std::string> settings, const std::string& path) {
  return std::ranges::any_of(
      settings, [&](const std::string& setting) { return setting.starts_with(path + "="); });
}

// MaxText finds its machine at run time, so the settings may be all that names one.
absl::StatusOr<proto::Slice> SliceFor(MaxTextConfig& config,
                                      std::span<const std::string> settings) {
  proto::Scenario spec;
  *spec.mutable_slice() = ImportSlice(config);
  RETURN_IF_ERROR(config.status());
  std::vector<std::string> of_slice(settings.begin(), settings.end());
  std::erase_if(of_slice, [](const std::string& setting) { return !setting.starts_with("slice"); });
  ASSIGN_OR_RETURN(const ScenarioFile file, MakeScenarioFile(ToYamlTree(spec), of_slice));
  if (file.spec.slice().accelerator_type().empty() && file.spec.slice().generation().empty()) {
    return BadInput(
        "the configuration does not say on which TPUs it runs",
        "add compile_topology=v5p-128, and for several slices compile_topology_num_slices=2");
  }
  return file.spec.slice();
}

absl::StatusOr<YamlNode> ScenarioTree(const Launch& launch, MaxTextConfig& config,
                                      std::span<const std::string> settings) {
  CheckUnmodelledSettings(config);
  RETURN_IF_ERROR(config.status());
  proto::Scenario spec;
  ASSIGN_OR_RETURN(*spec.mutable_slice(), SliceFor(config, settings));
  ASSIGN_OR_RETURN(const Machine machine, BuildMachine(spec.slice(), {}));
  ASSIGN_OR_RETURN(*spec.mutable_mesh(), ImportMesh(config, machine));
  proto::Train& train = *spec.mutable_workload()->mutable_train() = ImportStep(config, spec.mesh());
  if (!Sets(settings, "workload.train.tuned"))
    train.set_tuned(IsTuned(launch, train, AxisSize(spec.mesh(), "context"), config));
  RETURN_IF_ERROR(config.status());
  ASSIGN_OR_RETURN(ScenarioFile file, MakeScenarioFile(ToYamlTree(spec), settings));
  RETURN_IF_ERROR(BuildScenario(file.spec, file.folder).status());
  return std::move(file.tree);
}

}  // namespace

absl::StatusOr<ImportedScenario> ImportMaxText(const Launch& launch,
                                               std::span<const std::string> settings,
                                               bool ignore_unknown) {
  Launch placed = launch;  // What a script leaves open of the machine, the settings may give.
  if (Sets(settings, "slice.accelerator_type") || Sets(settings, "slice.generation"))
    placed.accelerator_type.clear();
  if (Sets(settings, "slice.node_count")) placed.slices.clear();
  ASSIGN_OR_RETURN(MaxTextConfig config, LoadMaxTextConfig(placed, ignore_unknown));
  const absl::StatusOr<YamlNode> tree = ScenarioTree(launch, config, settings);
  if (!tree.ok()) {
    return InMaxTextTerms(!launch.place.empty()   ? launch.place
                          : launch.config.empty() ? "the arguments"
                                                  : launch.config,
                          tree.status());
  }
  ImportedScenario imported{.warnings = config.warnings(), .notes = config.notes()};
  for (const std::vector<std::string>* remarks : {&config.warnings(), &config.notes()}) {
    for (const std::string& remark : *remarks) {
      absl::StrAppend(&imported.yaml, "# ", absl::StrReplaceAll(remark, {{"\n", " "}, {"\r", " "}}),
                      "\n");
    }
  }
  imported.yaml += ToBlockYaml(*tree);
  return imported;
}

}  // namespace slicesim
