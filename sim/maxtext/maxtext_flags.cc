#include "sim/maxtext/maxtext_flags.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/spelling.h"
#include "sim/maxtext/mesh_flags.h"
#include "sim/maxtext/model_files.h"
#include "sim/maxtext/model_flags.h"
#include "sim/maxtext/refusals.h"
#include "sim/maxtext/step_flags.h"
#include "sim/model/resolve_model.h"

namespace slicesim {
namespace {

// MaxText multiplies by the devices and rounds down, so a quotient must not fall short.
double PerDeviceBatch(const proto::Train& train, int devices) {
  constexpr double kSlack = 1 + 1e-12;
  const double sequences =
      train.has_global_batch()
          ? 1.0 * train.global_batch() / std::max(1, train.accumulation_steps())
          : std::floor(train.per_device_batch() * devices * kSlack);
  const double batch = sequences / devices;
  return batch * devices < sequences ? std::nextafter(batch, sequences) : batch;
}

// Presets are found whatever the case of their names, and with "_" for "-".
std::string ModelNameOf(const proto::Train& train, const proto::Dimensions& shape) {
  std::string name(absl::StripSuffix(Canonical(train.model()), "_instruct"));
  std::ranges::replace(name, '_', '-');
  return FindModelFile(name) ? name : NearestModel(shape);
}

// Nothing for a model that has only a size, or a step that is not valid.
std::optional<MaxTextStep> StepOf(const proto::Train& train, const Mesh& mesh) {
  if (train.has_parameters()) return std::nullopt;
  absl::StatusOr<proto::Dimensions> given = ResolveDimensions(train);
  const absl::StatusOr<Degrees> degrees = DegreesOf(mesh);
  if (!given.ok() || !degrees.ok()) return std::nullopt;
  proto::Dimensions shape = PlainShape(*std::move(given));
  std::string name = ModelNameOf(train, shape);
  const Family* family = FamilyFor(shape, name);
  const std::optional<int> context = mesh.FindAxis(kRoleNames[kContext]);
  return MaxTextStep{.train = train,
                     .shape = std::move(shape),
                     .model_name = std::move(name),
                     .family = family,
                     .degrees = *degrees,
                     .context_crosses_dcn = context && mesh.axes()[*context].dcn > 1,
                     .per_device_batch = PerDeviceBatch(train, mesh.ranks())};
}

// Some model files also set keys of the step, such as `fused_qkv`.
void OverruleModelFile(KeyValues& flags) {
  const auto find = [&](const std::string& key) {
    return std::ranges::find(flags, key, &KeyValues::value_type::first);
  };
  if (flags[0].first != "model_name") return;
  bool overruled = false;
  const std::optional<ModelFile> file = FindModelFile(flags[0].second);
  for (const auto& [key, value] : file->others) {
    if (find(key) == flags.end() && key == "fused_qkv") flags.emplace_back(key, "false");
    overruled = overruled || (find(key) != flags.end() && find(key)->second != value);
  }
  if (overruled && find("override_model_config") == flags.end())
    flags.emplace_back("override_model_config", "true");
}

std::vector<std::string> AsWords(const KeyValues& flags) {
  std::vector<std::string> words;
  for (const auto& [key, value] : flags) words.push_back(absl::StrCat(key, "=", value));
  return words;
}

}  // namespace

MaxTextLaunch LaunchInMaxText(const proto::Scenario& spec, const Machine& machine,
                              const Mesh& mesh) {
  if (!spec.workload().has_train()) return {};
  const std::optional<MaxTextStep> step = StepOf(spec.workload().train(), mesh);
  if (!step) return {};
  MaxTextLaunch launch{.refusals = RefusalsOf(*step)};
  if (step->family == nullptr) return launch;
  const std::optional<KeyValues> of_step = StepFlags(*step);
  const std::optional<KeyValues> of_mesh = MeshFlags(spec.mesh(), machine, mesh);
  if (!of_step || !of_mesh) return launch;
  KeyValues flags = ModelFlags(*step->family, step->shape, step->model_name);
  flags.insert(flags.end(), of_mesh->begin(), of_mesh->end());
  flags.insert(flags.end(), of_step->begin(), of_step->end());
  OverruleModelFile(flags);
  launch.flags = AsWords(flags);
  return launch;
}

std::vector<std::string> MaxTextMeshFlags(const proto::Mesh& spec, const Machine& machine,
                                          const Mesh& mesh) {
  if (!DegreesOf(mesh).ok()) return {};
  return AsWords(MeshFlags(spec, machine, mesh).value_or(KeyValues()));
}

std::vector<std::string> MaxTextRefusals(const proto::Train& train, const Mesh& mesh) {
  const std::optional<MaxTextStep> step = StepOf(train, mesh);
  return step ? RefusalsOf(*step) : std::vector<std::string>();
}

}  // namespace slicesim
