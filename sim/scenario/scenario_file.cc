#include "sim/scenario/scenario_file.h"

#include <filesystem>

#include "base/errors.h"
#include "base/spelling.h"
#include "base/yaml/path.h"
#include "base/yaml/proto_reader.h"
#include "sim/model/hugging_face/config_file.h"

namespace slicesim {

absl::StatusOr<ScenarioFile> LoadScenarioFile(const std::string& path,
                                              std::span<const std::string> settings) {
  ASSIGN_OR_RETURN(YamlNode tree, ReadYamlFile(path));
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  return MakeScenarioFile(std::move(tree), settings, folder.empty() ? "." : folder.string());
}

absl::StatusOr<ScenarioFile> MakeScenarioFile(YamlNode tree, std::span<const std::string> settings,
                                              std::string folder) {
  ScenarioFile file{.tree = std::move(tree), .folder = std::move(folder)};
  for (const std::string& setting : settings) RETURN_IF_ERROR(ApplySetting(setting, file.tree));
  if (file.tree.kind == YamlNode::Kind::kNull) {
    return AtPlace(
        file.tree.Place(),
        BadInput("the scenario is empty", "start with \"slice: {accelerator_type: v5p-128}\""));
  }
  RETURN_IF_ERROR(ReadProto(file.tree, file.spec));
  if (file.spec.workload().has_train()) {
    const absl::Status read =
        InlineConfig(file.folder, *file.spec.mutable_workload()->mutable_train());
    if (!read.ok()) return Locate(Blame("workload.train.model", read), file.tree);
  }
  if (file.spec.workload().has_serve()) {
    const absl::Status read =
        InlineConfig(file.folder, *file.spec.mutable_workload()->mutable_serve());
    if (!read.ok()) return Locate(Blame("workload.serve.model", read), file.tree);
  }
  return file;
}

absl::StatusOr<ScenarioFile> ScenarioFromArguments(
    const std::vector<std::pair<const char*, std::string>>& arguments,
    std::span<const std::string> settings) {
  YamlNode tree{.origin = std::make_shared<const std::string>("the command line")};
  for (const auto& [path, text] : arguments) {
    const auto origin = std::make_shared<const std::string>("argument " + Quoted(text));
    RETURN_IF_ERROR(
        SetAt(path, {.kind = YamlNode::Kind::kScalar, .text = text, .origin = origin}, tree));
  }
  return MakeScenarioFile(std::move(tree), settings);
}

}  // namespace slicesim
