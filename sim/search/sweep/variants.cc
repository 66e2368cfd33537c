#include "sim/search/sweep/variants.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/yaml/path.h"
#include "sim/search/splits.h"
#include "topology/mesh_builder.h"
#include "topology/slice_shapes.h"

namespace slicesim {
namespace {

constexpr char kSplitAxesPath[] = "mesh.allow_split_physical_axes";

YamlNode ScalarNode(std::string text) {
  return {.kind = YamlNode::Kind::kScalar, .text = std::move(text)};
}

std::shared_ptr<const Choice> Choose(std::string path, YamlNode value) {
  std::string flag = absl::StrCat(path, "=", ToFlowYaml(value));
  return std::make_shared<const Choice>(Choice{std::move(path), std::move(value), std::move(flag)});
}

// Every combination of a variant and an option. With no options, the variants stay as they are.
std::vector<Choices> Crossed(std::vector<Choices> variants, const Choices& options) {
  if (options.empty()) return variants;
  std::vector<Choices> crossed;
  crossed.reserve(variants.size() * options.size());
  for (const Choices& variant : variants) {
    for (const auto& option : options) crossed.emplace_back(variant).push_back(option);
  }
  return crossed;
}

// The choices for `slice.topology: all`. None if the slice is not valid; the variant's own run then
// says why.
Choices ShapeOptions(proto::Slice slice) {
  if (!slice.accelerator_type().empty()) slice.clear_topology();
  slice.clear_twisted();
  const absl::StatusOr<Machine> machine = BuildMachine(slice, {});
  if (!machine.ok()) return {};
  Choices options;
  for (const Coordinates& shape : SoldShapes(machine->generation(), machine->torus().chips()))
    options.push_back(Choose(kTopologyPath, ScalarNode(ShapeText(shape, machine->torus().axes()))));
  return options;
}

// What `all` means at `mesh.ici` or `mesh.dcn`: `total` devices or slices to split among `axes`.
struct SplitTask {
  std::string path;
  int total;
  int axes;

  auto operator<=>(const SplitTask&) const = default;
};

std::vector<SplitTask> SplitTasks(const proto::Scenario& spec, std::span<const std::string> paths) {
  const absl::StatusOr<Machine> machine = BuildMachine(spec.slice(), spec.hardware());
  if (!machine.ok() || spec.mesh().axes_size() > kMaxMeshAxes) return {};
  std::vector<SplitTask> tasks;
  for (const std::string& path : paths) {
    tasks.push_back({path, path == kIciPath ? machine->devices_per_slice() : machine->slices(),
                     std::max(spec.mesh().axes_size(), 1)});
  }
  return tasks;
}

Choices SplitOptions(const SplitTask& task) {
  Choices options;
  for (const std::vector<int>& sizes : SplitsOf(task.total, task.axes)) {
    YamlNode list{.kind = YamlNode::Kind::kList};
    for (const int size : sizes) list.children.push_back(ScalarNode(absl::StrCat(size)));
    options.push_back(Choose(task.path, std::move(list)));
  }
  return options;
}

bool NeedsSplitAxes(const proto::Scenario& spec) {
  const absl::StatusOr<Machine> machine = BuildMachine(spec.slice(), spec.hardware());
  if (!machine.ok() || BuildMesh(spec.mesh(), *machine).ok()) return false;
  proto::Mesh split = spec.mesh();
  split.set_allow_split_physical_axes(true);
  return BuildMesh(split, *machine).ok();
}

}  // namespace

absl::StatusOr<Variants> Variants::Of(const ScenarioFile& file,
                                      std::span<const std::string> flags) {
  ASSIGN_OR_RETURN(std::vector<Variation> listed, ReadVariations(file.tree, flags));
  Variants variants;
  variants.sweep_place_ = file.tree.Find("sweep")->Place();
  variants.base_ = file.tree;
  std::erase_if(variants.base_.children, [](const YamlNode& node) { return node.key == "sweep"; });
  variants.folder_ = file.folder;
  std::ranges::remove_copy_if(flags, std::back_inserter(variants.flags_),
                              [](const std::string& flag) { return IsWithin(flag, "sweep"); });

  std::vector<std::string> with_all;
  for (const Variation& variation : listed)
    (variation.values.empty() ? with_all : variants.varied_).push_back(variation.path);
  std::erase_if(listed, [](const Variation& variation) { return variation.values.empty(); });
  variants.may_split_axes_ = std::ranges::count(with_all, kIciPath) > 0 &&
                             std::ranges::count(variants.varied_, kSplitAxesPath) == 0;
  variants.varied_.insert(variants.varied_.end(), with_all.begin(), with_all.end());

  RETURN_IF_ERROR(variants.Combine(std::move(listed)));
  if (std::erase(with_all, kTopologyPath) > 0) RETURN_IF_ERROR(variants.ExpandShapes());
  if (!with_all.empty()) RETURN_IF_ERROR(variants.ExpandSplits(with_all));
  return variants;
}

Variant Variants::At(int index) const {
  Choices choices = variants_[index];
  Variant variant{flags_, With(choices)};
  if (may_split_axes_ && variant.file.ok() && NeedsSplitAxes(variant.file->spec)) {
    static const auto kSplitAxes = Choose(kSplitAxesPath, ScalarNode("true"));
    choices.push_back(kSplitAxes);
    variant.file->spec.mutable_mesh()->set_allow_split_physical_axes(true);
  }
  for (const auto& choice : choices) variant.set.push_back(choice->flag);
  return variant;
}

absl::StatusOr<ScenarioFile> Variants::With(const Choices& choices) const {
  YamlNode tree = base_;
  for (const auto& choice : choices) {
    const absl::Status status = SetAt(choice->path, choice->value, tree);
    if (!status.ok()) return AtPlace(choice->value.Place(), status);
  }
  return MakeScenarioFile(std::move(tree), {}, folder_);
}

absl::Status Variants::Combine(std::vector<Variation> listed) {
  double count = 1;
  for (const Variation& variation : listed) count *= variation.values.size();
  RETURN_IF_ERROR(CheckCount(count, /*is_final=*/listed.size() == varied_.size()));
  std::vector<Choices> options;
  variants_ = {Choices()};
  for (Variation& variation : listed) {
    options.emplace_back();
    for (YamlNode& value : variation.values)
      options.back().push_back(Choose(variation.path, std::move(value)));
    variants_ = Crossed(std::move(variants_), options.back());
  }
  return CheckValues(options);
}

// Tries each value once, in the first variant, so that a slip is found before anything runs.
absl::Status Variants::CheckValues(std::span<const Choices> options) const {
  for (size_t place = 0; place < options.size(); ++place) {
    Choices choices = variants_[0];
    for (const auto& option : options[place]) {
      choices[place] = option;
      RETURN_IF_ERROR(With(choices).status());
    }
  }
  return absl::OkStatus();
}

absl::Status Variants::ExpandShapes() {
  std::map<std::string, Choices> options_by_slice;
  std::vector<const Choices*> options;
  double count = 0;
  for (const Choices& variant : variants_) {
    ASSIGN_OR_RETURN(const ScenarioFile file, With(variant));
    const auto [known, is_new] =
        options_by_slice.try_emplace(file.spec.slice().SerializeAsString());
    if (is_new) known->second = ShapeOptions(file.spec.slice());
    options.push_back(&known->second);
    count += std::max<size_t>(known->second.size(), 1);
  }
  RETURN_IF_ERROR(CheckCount(count, /*is_final=*/false));
  std::vector<Choices> expanded;
  for (size_t i = 0; i < variants_.size(); ++i)
    std::ranges::move(Crossed({variants_[i]}, *options[i]), std::back_inserter(expanded));
  variants_ = std::move(expanded);
  return absl::OkStatus();
}

absl::Status Variants::ExpandSplits(std::span<const std::string> paths) {
  std::vector<std::vector<SplitTask>> tasks;
  double count = 0;
  for (const Choices& variant : variants_) {
    ASSIGN_OR_RETURN(const ScenarioFile file, With(variant));
    double splits = 1;
    for (const SplitTask& task : tasks.emplace_back(SplitTasks(file.spec, paths)))
      splits *= CountSplits(task.total, task.axes);
    count += splits;
  }
  RETURN_IF_ERROR(CheckCount(count, /*is_final=*/true));
  std::map<SplitTask, Choices> options;
  std::vector<Choices> expanded;
  for (size_t i = 0; i < variants_.size(); ++i) {
    std::vector<Choices> family = {variants_[i]};
    for (const SplitTask& task : tasks[i]) {
      if (!options.contains(task)) options[task] = SplitOptions(task);
      family = Crossed(std::move(family), options[task]);
    }
    std::ranges::move(family, std::back_inserter(expanded));
  }
  variants_ = std::move(expanded);
  return absl::OkStatus();
}

absl::Status Variants::CheckCount(double count, bool is_final) const {
  if (count <= kMaxVariants) return absl::OkStatus();
  return AtPlace(
      sweep_place_,
      BadInput(absl::StrCat("the sweep has ", is_final ? "" : "at least ", Count(count, "variant"),
                            ", past the limit of ", FormatNumber(kMaxVariants)),
               "vary fewer keys, values or mesh axes at a time"));
}

}  // namespace slicesim
