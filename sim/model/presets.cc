#include "sim/model/presets.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/embedded_file.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "base/yaml/proto_reader.h"

namespace slicesim {
namespace {

// Each has the keys of `dimensions`, and may list the `aliases` of models with the same shape.
constexpr EmbeddedFile kPresetFiles[] = {
#include "sim/model/data.inc"
};

// The models of MaxText's that have no preset.
struct ModelLeftOut {
  const char* name_start;
  const char* feature;
  const char* fix;
};
constexpr ModelLeftOut kModelsLeftOut[] = {
    {"deepseek3.2", "sparse attention", "use deepseek3-671b, the same with dense attention"},
    {"deepseek4", "compressed attention and hyper-connections",
     "give the nearest shape under dimensions"},
    {"deepseek-custom", "engrams, sparse attention and hyper-connections",
     "give the nearest shape under dimensions"},
    {"qwen3-custom", "experts narrower than the residual stream", "use qwen3-30b-a3b"},
    {"qwen3-vl-2b", "a vision tower", "use qwen3-1.7b, its text model"},
    {"qwen3-vl-4b", "a vision tower", "use qwen3-4b, its text model"},
    {"qwen3-vl-30b", "a vision tower", "use qwen3-30b-a3b, its text model"},
    {"qwen3-omni", "vision and audio towers", "use qwen3-30b-a3b, its text model"}};

std::string PresetName(const EmbeddedFile& file) {
  return std::string(absl::StripSuffix(file.name, ".yaml"));
}

std::vector<std::string> AliasesOf(const EmbeddedFile& file) {
  std::vector<std::string> names;
  if (!absl::StrContains(file.contents, "aliases:")) return names;  // Saves parsing most files.
  const YamlNode root = ParseYaml(file.contents, file.name).value();
  for (const YamlNode& alias : root.Find("aliases")->children) names.push_back(alias.text);
  return names;
}

const EmbeddedFile* FindPresetFile(const std::string& canonical) {
  for (const EmbeddedFile& file : kPresetFiles) {
    if (Canonical(PresetName(file)) == canonical) return &file;
  }
  for (const EmbeddedFile& file : kPresetFiles) {
    if (std::ranges::count(AliasesOf(file), canonical, Canonical) > 0) return &file;
  }
  return nullptr;
}

absl::Status NoPreset(absl::string_view name) {
  for (const ModelLeftOut& model : kModelsLeftOut) {
    if (!Canonical(name).starts_with(Canonical(model.name_start))) continue;
    return BadInput(absl::StrCat(Quoted(name), " is not modelled, since it has ", model.feature),
                    model.fix);
  }
  return BadInput(absl::StrCat("there is no preset for the model ", Quoted(name)),
                  SuggestFrom(name, PresetNames()));
}

}  // namespace

std::vector<std::string> PresetNames() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : kPresetFiles) {
    names.push_back(PresetName(file));
    for (std::string& alias : AliasesOf(file)) names.push_back(std::move(alias));
  }
  std::ranges::sort(names);
  return names;
}

bool IsPresetAlias(absl::string_view name) {
  const EmbeddedFile* file = FindPresetFile(Canonical(name));
  return file != nullptr && Canonical(PresetName(*file)) != Canonical(name);
}

absl::StatusOr<proto::Dimensions> FindPreset(absl::string_view name) {
  // A sweep asks for the same preset in every row.
  thread_local std::map<std::string, proto::Dimensions> parsed;
  const std::string canonical = Canonical(name);
  if (const auto found = parsed.find(canonical); found != parsed.end()) return found->second;
  const EmbeddedFile* file = FindPresetFile(canonical);
  if (file == nullptr) return NoPreset(name);
  ASSIGN_OR_RETURN(YamlNode root, ParseYaml(file->contents, file->name));
  std::erase_if(root.children, [](const YamlNode& child) { return child.key == "aliases"; });
  proto::Dimensions dimensions;
  RETURN_IF_ERROR(ReadProto(root, dimensions));
  return parsed[canonical] = dimensions;
}

}  // namespace slicesim
