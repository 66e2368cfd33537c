#include "sim/maxtext/loader.h"

#include <cstdlib>
#include <filesystem>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/embedded_file.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "sim/maxtext/model_import.h"
#include "sim/model/presets.h"

namespace slicesim {
namespace {

namespace fs = std::filesystem;

constexpr EmbeddedFile kMaxTextDefaults[] = {
#include "sim/maxtext/data.inc"
};

absl::StatusOr<YamlNode> ReadConfigFile(const fs::path& path) {
  ASSIGN_OR_RETURN(YamlNode root, ReadYamlFile(path.string()));
  if (root.kind == YamlNode::Kind::kMapping) return root;
  return AtPlace(root.Place(), BadInput("this is not a MaxText configuration",
                                        "name a file of keys and values, such as base.yml"));
}

// MaxText's own configs folder is unknown here, but files lie in it or one level below it.
std::optional<fs::path> FindNear(const fs::path& file, const fs::path& name) {
  for (const fs::path& folder : {file.parent_path(), file.parent_path() / ".."}) {
    std::error_code ignored;
    if (fs::is_regular_file(folder / name, ignored)) return (folder / name).lexically_normal();
  }
  return std::nullopt;
}

YamlNode ArgumentNode(const std::string& key, const std::string& value, const std::string& origin) {
  // Text such as a path need not be valid YAML.
  YamlNode node = ParseYaml(value, origin, YamlSource::kArgument)
                      .value_or(YamlNode{.kind = YamlNode::Kind::kScalar, .text = value});
  node.key = key;
  node.origin = std::make_shared<const std::string>(origin);
  return node;
}

class ConfigLoader {
 public:
  absl::StatusOr<MaxTextConfig> Load(const std::string& path,
                                     std::span<const std::string> arguments) && {
    ASSIGN_OR_RETURN(const YamlNode defaults,
                     ParseYaml(kMaxTextDefaults[0].contents, "MaxText's defaults"));
    config_.Merge(defaults);
    RETURN_IF_ERROR(MergeChain(path));
    RETURN_IF_ERROR(ReadArguments(arguments));
    RETURN_IF_ERROR(ReadEnvironment());
    MergeUsers(overrides_);
    RETURN_IF_ERROR(MergeModel());
    config_.Merge(overrides_);
    RETURN_IF_ERROR(config_.status());
    return std::move(config_);
  }

 private:
  absl::Status MergeChain(const fs::path& path) {
    constexpr int kLongestChain = 32;
    files_.push_back(path);
    ASSIGN_OR_RETURN(const YamlNode root, ReadConfigFile(path));
    const YamlNode* base = root.Find("base_config");
    if (base == nullptr) {
      lists_every_key_ = root.Find("mesh_axes") != nullptr && root.Find("learning_rate") != nullptr;
      config_.Merge(root);
      return absl::OkStatus();
    }
    const std::optional<fs::path> parent = FindNear(path, base->text);
    if (files_.size() > kLongestChain) {
      return AtPlace(base->Place(),
                     BadInput("base_config goes round in a circle", "end the chain at base.yml"));
    }
    if (!parent && fs::path(base->text).filename() != "base.yml") {
      return AtPlace(base->Place(), BadInput(absl::StrCat("base_config ", Quoted(base->text),
                                                          " is not beside this file"),
                                             "copy it there, or give its absolute path"));
    }
    if (parent) RETURN_IF_ERROR(MergeChain(*parent));
    MergeUsers(root);
    if (!parent)
      config_.Warn("base_config",
                   "base.yml is not beside this file, so built-in defaults stand in and misspelt "
                   "keys go unnoticed");
    return config_.status();
  }

  // Merges keys that the user has chosen. base.yml says which keys there are.
  void MergeUsers(const YamlNode& mapping) {
    std::vector<std::string> known = {"base_config"};
    for (const auto& [key, value] : config_.values()) known.push_back(key);
    config_.Merge(mapping);
    for (const YamlNode& child : mapping.children) {
      if (child.key == "logical_axis_rules")
        config_.Warn(child.key,
                     "logical_axis_rules is not modelled: the default sharding is assumed");
      if (!lists_every_key_ || std::ranges::count(known, child.key) > 0) continue;
      const std::string suggestion = SuggestFrom(child.key, known);
      config_.Refuse(child.key, absl::StrCat("MaxText has no key ", Quoted(child.key)),
                     suggestion.starts_with("did you mean") ? suggestion : "use a key of base.yml");
    }
  }

  absl::Status ReadArguments(std::span<const std::string> arguments) {
    for (const std::string& argument : arguments) {
      const size_t equals = argument.find('=');
      if (equals == std::string::npos || equals == 0) {
        return BadInput(absl::StrCat("the argument ", Quoted(argument), " is not key=value"),
                        "write it as for MaxText, such as per_device_batch_size=4");
      }
      const std::string key = argument.substr(0, equals);
      std::erase_if(overrides_.children,
                    [&](const YamlNode& earlier) { return earlier.key == key; });
      overrides_.children.push_back(ArgumentNode(key, argument.substr(equals + 1), argument));
    }
    return absl::OkStatus();
  }

  absl::Status ReadEnvironment() {
    for (const auto& [key, unused] : config_.values()) {
      const std::string variable = "M_" + absl::AsciiStrToUpper(key);
      const char* value = std::getenv(variable.c_str());
      if (value == nullptr) continue;
      if (overrides_.Find(key) != nullptr) {
        return BadInput(absl::StrCat(key, " is set both on the command line and by ", variable),
                        "keep one of them");
      }
      overrides_.children.push_back(ArgumentNode(key, value, variable));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<YamlNode> ReadModel(const std::string& name) {
    const std::string file = absl::StrCat("models/", name, ".yml");
    for (const fs::path& config_file : files_) {
      if (const std::optional<fs::path> found = FindNear(config_file, file))
        return ReadConfigFile(*found);
    }
    if (std::optional<YamlNode> preset = PresetAsMaxTextKeys(name)) return *std::move(preset);
    config_.Refuse("model_name",
                   absl::StrCat("there is no preset for the model ", Quoted(name),
                                ", and no file for it in models/"),
                   "name a configuration that lies in MaxText's configs folder, or one of " +
                       absl::StrJoin(PresetNames(), ", "));
    return config_.status();
  }

  absl::Status MergeModel() {
    const std::string name = absl::StrReplaceAll(config_.Text("model_name"), {{"-Instruct", ""}});
    if (name == "default") return absl::OkStatus();
    ASSIGN_OR_RETURN(const YamlNode model, ReadModel(name));
    for (const YamlNode& given : overrides_.children) {
      const YamlNode* models = model.Find(given.key);
      if (models == nullptr || SameSetting(given, *models) || config_.Flag("override_model_config"))
        continue;
      config_.Refuse(given.key,
                     absl::StrCat("the model ", Quoted(name), " sets ", given.key, " to ",
                                  Quoted(ToFlowYaml(*models))),
                     "remove this argument, or add override_model_config=true");
    }
    config_.Merge(model);
    return absl::OkStatus();
  }

  MaxTextConfig config_;
  YamlNode overrides_{.kind = YamlNode::Kind::kMapping};
  std::vector<fs::path> files_;
  bool lists_every_key_ = false;
};

}  // namespace

absl::StatusOr<MaxTextConfig> LoadMaxTextConfig(const std::string& path,
                                                std::span<const std::string> arguments) {
  return ConfigLoader().Load(path, arguments);
}

}  // namespace slicesim
