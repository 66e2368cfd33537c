#include "sim/maxtext/sharding_rules.h"

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sim/maxtext/mesh_import.h"

namespace slicesim {
namespace {

constexpr char kRulesKey[] = "logical_axis_rules";

struct Rule {
  const char* name;
  const char* axes;  // In base.yml, of those that are modelled.
};

// Which dimension of a weight an axis divides makes no difference to its traffic.
struct ShardedTensor {
  const char* what;
  Rule rules[3];
  bool of_experts = false;
};

constexpr Rule kEmbed = {"embed", "fsdp fsdp_transpose context expert"};
constexpr ShardedTensor kShardedTensors[] = {
    {"the batch", {{"activation_batch", "data fsdp fsdp_transpose expert"}}},
    {"the sequence", {{"activation_length", "context"}}},
    {"the heads", {{"activation_heads", "tensor"}}},
    {"the feed-forward units", {{"activation_mlp", "tensor"}}},
    {"the layers", {{"layers", "stage"}}},
    {"attention's weights", {kEmbed, {"q_heads", "tensor"}}},
    {"feed-forward weights", {kEmbed, {"mlp", "fsdp_transpose tensor"}}},
    {"the embedding", {{"embed_vocab", kEmbed.axes}, {"vocab", "tensor"}}},
    {"the experts", {{"exp", "expert"}}, true},
    {"the experts' weights",
     {{"exp", "expert"},
      {"embed_moe", "fsdp fsdp_transpose context"},
      {"mlp_moe", "fsdp_transpose tensor"}},
     true},
};

std::vector<std::string> AxesOfRule(const YamlNode& axes) {
  if (axes.children.empty()) return {axes.text};
  std::vector<std::string> names;
  names.reserve(axes.children.size());
  for (const YamlNode& axis : axes.children) names.push_back(axis.text);
  return names;
}

std::string AxesText(const std::set<std::string>& axes) {
  return axes.empty() ? "no axis" : absl::StrJoin(axes, ",");
}

}  // namespace

void MergeRules(const YamlNode& mapping, MaxTextConfig& config) {
  const YamlNode* list = mapping.Find(kRulesKey);
  if (list == nullptr) return;
  const YamlNode* replaces = mapping.Find("override_logical_axis_rules");
  if (replaces != nullptr && SameSetting(*replaces, {.text = "true"})) {
    config.rules.clear();
    config.all_rules = true;
  }
  std::set<std::string> named;  // Of several rules of one name, the first is tried first.
  for (const YamlNode& rule : config.Node(kRulesKey).children) {
    if (rule.children.size() != 2) {
      return config.Refuse(kRulesKey, "a rule is not a name and its axes",
                           "write it like [embed, [fsdp, context]]");
    }
    const std::string& name = rule.children[0].text;
    if (named.insert(name).second) config.rules[name] = AxesOfRule(rule.children[1]);
  }
}

void CheckRules(const proto::Mesh& mesh, bool has_experts, MaxTextConfig& config) {
  const auto add_used = [&](const std::vector<std::string>& axes, std::set<std::string>& used) {
    for (const std::string& axis : axes) {
      if (AxisSize(mesh, axis) > 1) used.insert(axis);
    }
  };
  bool changed = config.all_rules;
  std::vector<std::string> differences;
  for (const ShardedTensor& tensor : kShardedTensors) {
    std::set<std::string> ours;
    std::set<std::string> theirs;
    for (const Rule& rule : tensor.rules) {
      if (rule.name == nullptr || (tensor.of_experts && !has_experts)) break;
      const std::vector<std::string> standard = absl::StrSplit(rule.axes, ' ');
      const auto given = config.rules.find(rule.name);
      add_used(standard, ours);
      if (given != config.rules.end()) add_used(given->second, theirs);
      if (given == config.rules.end() && !config.all_rules) add_used(standard, theirs);
      changed = changed || given != config.rules.end();
    }
    if (ours != theirs) {
      differences.push_back(
          absl::StrCat(tensor.what, " over ", AxesText(theirs), " in place of ", AxesText(ours)));
    }
  }
  if (!differences.empty()) {
    config.Warn(kRulesKey,
                absl::StrCat("logical_axis_rules that split ", absl::StrJoin(differences, "; "),
                             " are not modelled: the default sharding is assumed"));
  } else if (changed) {
    config.Note(kRulesKey,
                "on this mesh, these logical_axis_rules split the batch and the weights as the "
                "default sharding does");
  }
}

}  // namespace slicesim
