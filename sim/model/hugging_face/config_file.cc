#include "sim/model/hugging_face/config_file.h"

#include <algorithm>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/spelling.h"
#include "base/yaml/tree.h"
#include "sim/model/hugging_face/config_shape.h"
#include "sim/model/presets.h"

namespace slicesim {
namespace {

constexpr char kConfigName[] = "config.json";

// How the names of the other files end that the library saves.
constexpr absl::string_view kCompanionEndings[] = {
    "_config.json",      ".index.json",        "tokenizer.json",         "vocab.json",
    "added_tokens.json", "chat_template.json", "special_tokens_map.json"};

bool IsThere(const std::filesystem::path& path) {
  std::error_code counts_as_absent;
  return std::filesystem::exists(path, counts_as_absent);
}

// "Qwen/Qwen3-8B" is more likely a name on the Hub than a path.
absl::Status MissingConfig(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  const bool is_preset = FindPreset(name).ok();
  return BadInput(
      absl::StrCat("there is no ", Quoted(path.string()), ", and nothing is downloaded"),
      is_preset ? "use the preset " + Quoted(name)
                : "give the path of the model's config.json, from the scenario's folder");
}

}  // namespace

bool NamesConfig(const std::string& model, const std::filesystem::path& folder) {
  if (absl::StrContains(model, '/') || absl::EndsWithIgnoreCase(model, ".json")) return true;
  return !model.empty() && IsThere(folder / model) && !FindPreset(model).ok();
}

absl::StatusOr<proto::Dimensions> ReadConfig(const std::string& model,
                                             const std::filesystem::path& folder) {
  std::filesystem::path path = folder == "." ? std::filesystem::path(model) : folder / model;
  if (std::error_code absent; std::filesystem::is_directory(path, absent)) path /= kConfigName;
  if (!IsThere(path)) return MissingConfig(path);
  ASSIGN_OR_RETURN(const YamlNode root, ReadYamlFile(path.string()));
  return ShapeOfConfig(root);
}

bool IsPartOfModel(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  if (!absl::EndsWithIgnoreCase(name, ".json")) return false;
  const bool accompanies = std::ranges::any_of(
      kCompanionEndings, [&](absl::string_view ending) { return absl::EndsWith(name, ending); });
  const auto is_config = [](const std::filesystem::path& path) {
    const absl::StatusOr<YamlNode> root = ReadYamlFile(path.string());
    return root.ok() && root->Find("model_type") != nullptr;
  };
  return (accompanies && is_config(file.parent_path() / kConfigName)) || is_config(file);
}

}  // namespace slicesim
