#include "sim/maxtext/loader.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "sim/maxtext/config_files.h"
#include "sim/maxtext/data_files.h"
#include "sim/maxtext/key_table.h"
#include "sim/maxtext/known_keys.h"
#include "sim/maxtext/sharding_rules.h"
#include "sim/maxtext/shell/unknown.h"
#include "sim/maxtext/unmodelled.h"
#include "sim/workload/train/remat.h"
#include "topology/slice_shapes.h"

namespace slicesim {
namespace {

MaxTextConfig DefaultConfig() {
  const std::string origin = "MaxText's defaults";
  YamlNode defaults = *MaxTextYaml("defaults.yaml", origin).Find("base.yml");
  for (const std::span<const MappedKey> table : {ShapeKeys(), StepKeys()}) {
    for (const MappedKey& key : table)
      defaults.children.push_back(ArgumentNode(key.key, key.standard, origin));
  }
  defaults.children.push_back(
      ArgumentNode("mesh_axes", "[" + absl::StrJoin(kMaxTextAxes, ",") + "]", origin));
  MaxTextConfig config;
  config.Merge(defaults);
  return config;
}

std::set<std::string> KeysThatAreRead() {
  std::set<std::string> keys = UnmodelledKeys();
  const MaxTextConfig defaults = DefaultConfig();
  for (const auto& [key, value] : defaults.values()) keys.insert(key);
  keys.insert(std::begin(kTensorNames), std::end(kTensorNames));
  keys.insert({"base_config", "logical_axis_rules", "override_logical_axis_rules"});
  for (const char* axis : kMaxTextAxes)
    keys.insert({ParallelismKey("ici", axis), ParallelismKey("dcn", axis)});
  return keys;
}

// However each is spelled.
bool SameAccelerators(const std::string& a, const std::string& b) {
  const absl::StatusOr<AcceleratorType> first = ParseAcceleratorType(a);
  const absl::StatusOr<AcceleratorType> second = ParseAcceleratorType(b);
  return first.ok() && second.ok() && first->generation == second->generation &&
         first->default_shape == second->default_shape;
}

class ConfigLoader {
 public:
  ConfigLoader(const Launch& launch, const ConfigFiles& files) : launch_(launch), files_(files) {}

  absl::StatusOr<MaxTextConfig> Load(bool ignore_unknown) && {
    if (files_.base) {
      for (const YamlNode& child : Flattened(*files_.base).children) known_.insert(child.key);
      config_.Merge(*files_.base);
    }
    for (const YamlNode& file : files_.chain) {
      MergeUsers(file);
      MergeRules(file, config_);
    }
    RETURN_IF_ERROR(ReadBenchmark());
    RETURN_IF_ERROR(ReadArguments());
    RETURN_IF_ERROR(ReadEnvironment());
    MergeUsers(overrides_);
    RETURN_IF_ERROR(MergeModel());
    config_.Merge(overrides_);
    MergeRules(overrides_, config_);
    MergeMachine();
    ReportUnknownKeys(unknown_, KeysThatAreRead(),
                      ignore_unknown ? OnUnknownKeys::kWarn
                      : files_.base  ? OnUnknownKeys::kRefuse
                                     : OnUnknownKeys::kRefuseSlips,
                      config_);
    for (const std::string& warning : launch_.warnings) config_.Warn(warning);
    for (const std::string& warning : files_.warnings) config_.Warn(warning);
    return std::move(config_);
  }

 private:
  void MergeUsers(const YamlNode& mapping) {
    config_.Merge(mapping);
    for (YamlNode& child : Flattened(mapping).children) {
      // Some keys, such as vllm_hf_overrides, hold any mapping.
      if (known_.contains(child.key) || known_.contains(child.key.substr(0, child.key.find('.'))))
        continue;
      if (std::ranges::count(unknown_, child.key, &YamlNode::key) == 0)
        unknown_.push_back(std::move(child));
    }
  }

  void Override(YamlNode node) {
    std::erase_if(overrides_.children,
                  [&](const YamlNode& given) { return given.key == node.key; });
    overrides_.children.push_back(std::move(node));
  }

  absl::Status ReadBenchmark() {
    if (launch_.benchmark.empty()) return absl::OkStatus();
    const YamlNode benchmarks = MaxTextYaml("benchmarks.yaml", launch_.place);
    if (const YamlNode* settings = benchmarks.Find(launch_.benchmark)) {
      overrides_.children = settings->children;
      return absl::OkStatus();
    }
    const std::string name = shell::HasUnknown(launch_.benchmark)
                                 ? shell::DescribeUnknown(launch_.benchmark)
                                 : Quoted(launch_.benchmark);
    return AtPlace(launch_.place,
                   BadInput("the settings of this benchmark are not built in: " + name,
                            "in place of --script, give its tuning_params from MaxText's "
                            "benchmarks/ as key=value"));
  }

  absl::Status ReadArguments() {
    for (const auto& [text, place] : launch_.arguments) {
      const size_t equals = text.find('=');
      const std::string key = text.substr(0, equals);
      if (shell::HasUnknown(key)) {
        return AtPlace(place, BadInput("an argument is " + shell::DescribeUnknown(key),
                                       "set it in the environment, even if to nothing, or write "
                                       "it into a copy of the script"));
      }
      if (text == " " || text == "\\") {
        return AtPlace(place, BadInput("a backslash in this command does not end its line",
                                       "remove the space after it"));
      }
      if (equals == std::string::npos || equals == 0) {
        const absl::Status error =
            BadInput(absl::StrCat("the argument ", Quoted(text), " is not key=value"),
                     "write it as for MaxText, such as per_device_batch_size=4");
        return place == text ? error : AtPlace(place, error);
      }
      Override(ArgumentNode(key, text.substr(equals + 1), place));
    }
    return absl::OkStatus();
  }

  absl::Status ReadEnvironment() {
    for (const auto& [variable, value] : launch_.environment) {
      if (!variable.starts_with("M_")) continue;
      const std::string key = absl::AsciiStrToLower(variable.substr(2));
      if (!known_.contains(key)) continue;
      if (overrides_.Find(key) != nullptr && !shell::HasUnknown(value)) {
        return BadInput(absl::StrCat(key, " is set both on the command line and by ", variable),
                        "keep one of them");
      }
      if (overrides_.Find(key) == nullptr) Override(ArgumentNode(key, value, variable));
    }
    return absl::OkStatus();
  }

  absl::Status MergeModel() {
    const std::string name = absl::StrReplaceAll(config_.Text("model_name"), {{"-Instruct", ""}});
    if (name == "default" || !config_.status().ok()) return config_.status();
    const absl::StatusOr<YamlNode> model = ReadModelKeys(files_, name);
    if (!model.ok()) return AtPlace(config_.PlaceOf("model_name"), model.status());
    for (const YamlNode& given : overrides_.children) {
      const YamlNode* models = model->Find(given.key);
      if (models == nullptr || SameSetting(config_.Node(given.key), *models) ||
          config_.Flag("override_model_config"))
        continue;
      config_.Refuse(given.key,
                     absl::StrCat("the model ", Quoted(name), " sets ", given.key, " to ",
                                  Quoted(ToFlowYaml(*models))),
                     "remove this argument, or add override_model_config=true");
    }
    if (!config_.Flag("override_model_config")) {
      for (const YamlNode& child : model->children) config_.model_keys.insert(child.key);
    }
    config_.Merge(*model);
    MergeRules(*model, config_);
    return absl::OkStatus();
  }

  // What xpk or gcloud were told, unless keys say otherwise. But a trainer runs on what it is
  // given, whatever compile_topology the script or its config has left standing.
  void MergeMachine() {
    const auto take = [&](const std::string& key, const std::string& value) {
      config_.Merge({.children = {ArgumentNode(key, value, launch_.place)}});
    };
    const auto fill = [&](const std::string& key, const std::string& value, const char* unset) {
      const YamlNode& given = config_.values().at(key);
      if (value.empty()) return;
      if (SameSetting(given, {.text = unset})) return take(key, value);
      if (shell::HasUnknown(value) || SameSetting(given, {.text = value}) ||
          SameAccelerators(given.text, value) || IsGivenAfterScript(key))
        return;
      const bool stale =
          key == "compile_topology" && !absl::StrContains(launch_.program, "compile");
      config_.Warn(key, absl::StrCat(key, " is ", Quoted(shell::Legible(given.text)),
                                     ", but the launcher asks for ", Quoted(value),
                                     ": the prediction assumes ", stale ? "the launcher's" : key));
      if (stale) take(key, value);
    };
    fill("compile_topology", launch_.accelerator_type, "");
    fill("compile_topology_num_slices", launch_.slices, "-1");
    if (config_.Integer("num_slices") > 0) fill("num_slices", launch_.slices, "-1");
  }

  bool IsGivenAfterScript(const std::string& key) const {
    return std::ranges::any_of(launch_.arguments, [&](const Launch::Argument& argument) {
      return argument.place == argument.text && argument.text.starts_with(key + "=");
    });
  }

  const Launch& launch_;
  const ConfigFiles& files_;
  MaxTextConfig config_ = DefaultConfig();
  YamlNode overrides_{.kind = YamlNode::Kind::kMapping};
  std::set<std::string> known_ = MaxTextKeys();
  std::vector<YamlNode> unknown_;
};

}  // namespace

absl::StatusOr<MaxTextConfig> LoadMaxTextConfig(const Launch& launch, bool ignore_unknown) {
  ASSIGN_OR_RETURN(const ConfigFiles files, ReadConfigFiles(launch));
  return ConfigLoader(launch, files).Load(ignore_unknown);
}

}  // namespace slicesim
