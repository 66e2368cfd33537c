#include "sim/maxtext/config_files.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "sim/maxtext/config.h"
#include "sim/maxtext/data_files.h"
#include "sim/maxtext/known_keys.h"
#include "sim/maxtext/model_files.h"
#include "sim/maxtext/model_flags.h"
#include "sim/maxtext/shell/unknown.h"
#include "sim/model/presets.h"

namespace slicesim {
namespace {

namespace fs = std::filesystem;

// Keys that give away what a file other than base.yml is for.
constexpr std::pair<const char*, const char*> kTellingKeys[] = {
    {"rl", "reinforcement learning"},      {"trainer_devices_fraction", "reinforcement learning"},
    {"teacher_overrides", "distillation"}, {"enable_model_warmup", "inference"},
    {"inference_server", "inference"},     {"vllm_hf_config_path", "inference"}};

absl::Status NoTrainingStep(const std::string& place, absl::string_view purpose) {
  return AtPlace(place, BadInput(absl::StrCat("this is for ", purpose, ", not a training step"),
                                 "give a launch of pre-training or fine-tuning, with base.yml or "
                                 "sft.yml"));
}

bool IsFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

// MaxText's own configs folder is unknown here. It is taken to be the file's, the one above, or one
// of that name on the way to the file.
std::optional<fs::path> FindNear(const fs::path& file, const fs::path& name) {
  std::vector<fs::path> folders = {file.parent_path(), file.parent_path() / ".."};
  fs::path above;
  for (const fs::path& part : file.parent_path()) {
    above /= part;
    if (part == "configs") folders.push_back(above);
  }
  for (const fs::path& folder : folders) {
    if (IsFile(folder / name)) return (folder / name).lexically_normal();
  }
  return std::nullopt;
}

bool ListsEveryKey(const YamlNode& root) {
  return root.Find("base_config") == nullptr && root.Find("mesh_axes") != nullptr &&
         root.Find("learning_rate") != nullptr;
}

absl::StatusOr<YamlNode> ReadConfigFile(const fs::path& path) {
  ASSIGN_OR_RETURN(YamlNode root, ReadYamlFile(path.string()));
  if (root.Find("model_type") != nullptr || root.Find("architectures") != nullptr) {
    return AtPlace(path.string(),
                   BadInput("this is a Hugging Face config.json, not a MaxText configuration",
                            "give its path as workload.train.model in a scenario, or give "
                            "MaxText's model_name here"));
  }
  const std::set<std::string>& keys = MaxTextKeys();
  const auto is_known = [&](const YamlNode& child) { return keys.contains(child.key); };
  if (root.kind != YamlNode::Kind::kMapping ||
      (!root.children.empty() && std::ranges::none_of(Flattened(root).children, is_known))) {
    return AtPlace(root.Place(), BadInput("this is not a MaxText configuration",
                                          "name a file of its keys and values, such as base.yml, "
                                          "or give a launch script to --script"));
  }
  // A dump of all keys has those of inference too.
  for (const auto& [key, purpose] : kTellingKeys) {
    if (root.Find(key) != nullptr &&
        (root.Find("mesh_axes") == nullptr || root.Find("steps") == nullptr ||
         key == absl::string_view("rl")))
      return NoTrainingStep(path.string(), purpose);
  }
  // Only a decoder returns the probabilities of the tokens that it samples.
  if (const YamlNode* samples = root.Find("return_log_prob");
      samples != nullptr && SameSetting(*samples, {.text = "true"}))
    return NoTrainingStep(samples->Place(), "inference or reinforcement learning");
  return root;
}

// Of one of MaxText's own files that is not at hand. Nothing if it has no such file.
absl::StatusOr<std::optional<YamlNode>> StandIn(const fs::path& path) {
  const YamlNode defaults = MaxTextYaml("defaults.yaml", "MaxText's " + path.filename().string());
  if (path.filename() == "base.yml") return YamlNode{.kind = YamlNode::Kind::kMapping};
  if (const YamlNode* file = defaults.Find(path.filename().string())) return *file;
  const std::string purpose = OtherPurpose(path.string());
  const bool is_maxtexts = absl::StrContains(path.string(), "configs/") ||
                           path.parent_path() == "inference" || path.parent_path() == "post_train";
  if (purpose.empty() || !is_maxtexts) return std::nullopt;
  return NoTrainingStep(shell::Legible(path.string()), purpose);
}

absl::Status AddChain(const fs::path& path, ConfigFiles& files) {
  constexpr int kLongestChain = 32;
  files.paths.push_back(path);
  ASSIGN_OR_RETURN(YamlNode root, ReadConfigFile(path));
  // MaxText's inference.yml holds only sharding rules, so its path alone gives it away.
  if (path.parent_path().filename() == "inference" &&
      path.filename().string().starts_with("inference"))
    return NoTrainingStep(path.string(), "inference");
  if (ListsEveryKey(root)) {
    files.base = std::move(root);
    return absl::OkStatus();
  }
  if (const YamlNode* base = root.Find("base_config")) {
    if (files.paths.size() > kLongestChain) {
      return AtPlace(base->Place(),
                     BadInput("base_config goes round in a circle", "end the chain at base.yml"));
    }
    if (const std::optional<fs::path> parent = FindNear(path, base->text)) {
      RETURN_IF_ERROR(AddChain(*parent, files));
    } else {
      ASSIGN_OR_RETURN(const std::optional<YamlNode> stand_in, StandIn(base->text));
      const std::string cause = "base_config " + Quoted(base->text) + " is not beside this file";
      if (!stand_in)
        return AtPlace(base->Place(), BadInput(cause, "copy it there, or give its absolute path"));
      files.chain.push_back(*stand_in);
      files.warnings.push_back(base->Place() + ": " + cause + ", so built-in defaults stand in");
    }
  }
  files.chain.push_back(std::move(root));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ConfigFiles> ReadConfigFiles(const Launch& launch) {
  if (const std::string purpose = OtherPurpose(launch.program); !purpose.empty())
    return NoTrainingStep(launch.place.empty() ? launch.program : launch.place, purpose);
  ConfigFiles files;
  if (launch.config.empty()) {
    if (absl::StrContains(launch.program, "dpo")) files.chain.push_back(**StandIn("dpo.yml"));
    return files;
  }
  const fs::path given = launch.config;
  for (const fs::path& path : {given, "src" / given, launch.folder / given}) {
    if (!IsFile(path)) continue;
    RETURN_IF_ERROR(AddChain(path, files));
    return files;
  }
  ASSIGN_OR_RETURN(const std::optional<YamlNode> stand_in, StandIn(given));
  if (stand_in) {
    files.chain.push_back(*stand_in);
    if (!absl::StrContains(launch.config, "configs/"))
      files.warnings.push_back(shell::Legible(launch.config) +
                               ": there is no such file, so built-in defaults stand in");
  } else if (shell::HasUnknown(launch.config)) {
    return AtPlace(launch.place,
                   BadInput("the config depends on " + shell::DescribeUnknown(launch.config),
                            "set it in the environment, or write it into a copy of the script"));
  } else if (absl::StrContains(launch.config, ' ') && absl::StrContains(launch.config, '=')) {
    return BadInput(Quoted(launch.config) + " is a whole command in one argument",
                    "remove the quotes around it, or give it to --script in a file");
  } else {
    RETURN_IF_ERROR(AddChain(given, files));  // Standard input, a pipe, or the error.
  }
  return files;
}

absl::StatusOr<YamlNode> ReadModelKeys(const ConfigFiles& files, const std::string& name) {
  for (const fs::path& path : files.paths) {
    if (const std::optional<fs::path> found = FindNear(path, "models/" + name + ".yml"))
      return ReadConfigFile(*found);
  }
  const std::optional<ModelFile> file = FindModelFile(name);
  KeyValues keys;
  if (file && file->preset.empty()) {
    keys = {{"decoder_block", file->block}};
  } else {
    ASSIGN_OR_RETURN(const proto::Dimensions preset, FindPreset(file ? file->preset : name));
    const proto::Dimensions shape = PlainShape(preset);
    const Family* family = FamilyFor(shape, name);
    if (family == nullptr)
      return BadInput("MaxText has no model " + Quoted(name), SuggestFrom(name, ModelFileNames()));
    keys = KeysOfShape(*family, shape);
    // MaxText's files leave out what they do not use, and so arguments are free to set it.
    std::erase_if(keys, [](const auto& key) { return key.second == "0"; });
  }
  if (file) keys.insert(keys.end(), file->others.begin(), file->others.end());
  YamlNode model{.kind = YamlNode::Kind::kMapping};
  for (const auto& [key, value] : keys)
    model.children.push_back(ArgumentNode(key, value, "the model " + name));
  return model;
}

}  // namespace slicesim
